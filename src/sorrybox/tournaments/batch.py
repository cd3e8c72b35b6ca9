"""The work that a worker is given: a range of a match's games."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.colors import NOBODY
from sorrybox.tournaments.match import BotError, Failure, ForfeitError, Match
from sorrybox.tournaments.own_bots import OwnBot
from sorrybox.tournaments.playouts import RESULT

# Enough turns for every bot to meet each kind of decision.
_REHEARSAL_TURNS = {"shakin": 200, "ubuild": 8}


@dataclass(frozen=True)
class Batch:
    """Games from number `first` on. With a `failure`, only those before it.

    `late` gives, by a game's number, the seat that ran out of time in it.
    """

    first: int
    results: NDArray[Any]
    seconds: float
    records: list[str]
    failure: Failure | None = None
    late: dict[int, int] = field(default_factory=dict)
    studies: list[Any] = field(default_factory=list)

    def head(self, games: int) -> "Batch":
        late = {number: seat for number, seat in self.late.items() if number < self.first + games}
        records, studies = self.records[:games], self.studies[:games]
        return Batch(self.first, self.results[:games], self.seconds, records, None, late, studies)


def warm_up(matches: Sequence[Match]) -> None:
    for match in matches:
        _warm_up(match)


def _warm_up(match: Match) -> None:
    """Load all that the games need, off the clock. Own bots are imported, but not asked to play."""
    for entry in match.own_bots:
        entry.load()
    if match.is_compiled:
        match.play(0, 0)
    else:
        entries = tuple("random" if isinstance(entry, OwnBot) else entry for entry in match.entries)
        turns = min(match.max_turns, _REHEARSAL_TURNS[match.game.name])
        *_, actions = replace(match, entries=entries, seed=0, max_turns=turns).play_in_python(0)
        if match.study:
            match.study(0, match.opening, actions)


def play_batch(match: Match, first: int, games: int) -> Batch:
    began = time.perf_counter()
    if match.is_compiled:
        return Batch(first, match.play(first, games), time.perf_counter() - began, [])
    results, records, studies, failure, late = [], [], [], None, {}
    try:
        for number in range(first, first + games):
            try:
                end, turns, actions = match.play_in_python(number)
                winner = NOBODY if end.winner is None else end.winner
            except ForfeitError as forfeit:
                winner, turns, actions = forfeit.winner, forfeit.turns, forfeit.actions
                late[number] = forfeit.seat
            results.append((winner, turns, len(actions)))
            if match.recorded:
                records.append(match.record(number, actions))
            if match.study:
                studies.append(match.study(number, match.opening, actions))
    except BotError as error:
        failure = error.failure
    seconds = time.perf_counter() - began
    return Batch(first, np.array(results, RESULT), seconds, records, failure, late, studies)
