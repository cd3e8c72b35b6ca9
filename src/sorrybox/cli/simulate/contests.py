"""What `simulate` and `league` each play, behind one face, so that one loop runs both."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Protocol, TypeAlias

from sorrybox.cli.simulate import league_report, report
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.league import League
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import Tally, simulate
from sorrybox.tournaments.workers import Workers

Counting: TypeAlias = Callable[[Match, Batch], AbstractContextManager[object]]


class Contest(Protocol):
    matches: list[Match]
    games: int  # in all, if it runs to its end
    last_number: int

    def play(self, workers: Workers, counting: Counting) -> None: ...

    def as_data(self) -> dict[str, Any]: ...

    def show(self) -> None: ...


class OneMatch:
    def __init__(self, match: Match, games: int) -> None:
        self.matches, self.games, self.last_number = [match], games, games - 1
        self._match, self._tally = match, Tally(wins=[0] * len(match.entries))

    def play(self, workers: Workers, counting: Counting) -> None:
        simulate(self._match, self.games, workers, self._tally, partial(counting, self._match))

    def as_data(self) -> dict[str, Any]:
        return report.as_data(self._match, self._tally)

    def show(self) -> None:
        report.show(self._match, self._tally)


class AllPairs:
    def __init__(self, match: Match, games: int, sequential: bool) -> None:
        self._league, self._sequential = League(match, games, sequential), sequential
        self.matches, self.last_number = self._league.matches, self._league.pairings[-1].numbers[-1]
        self.games = games * len(self.matches)

    def play(self, workers: Workers, counting: Counting) -> None:
        self._league.play(workers, counting)

    def as_data(self) -> dict[str, Any]:
        return league_report.as_data(self._league)

    def show(self) -> None:
        league_report.show(self._league, self._sequential)
