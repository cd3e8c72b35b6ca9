"""The running totals of trial games in one maze."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.jobs import Job
from sorrybox.support.streams import key_of
from sorrybox.tournaments.playouts import MAX_TURNS
from sorrybox.workshop.trial_games import play_trials

# Enough to know each of four colours' shares to within 1.4 points.
GAMES = 4000

_PAUSE_AFTER = 1000  # turns: 10 to 30 ms
_MOST_TURNS = 600_000


class Meter:
    """Games between `normal` bots, each started by the next seat. More can be added at any time."""

    def __init__(self, game: UBuild, seed: int, max_turns: int = MAX_TURNS) -> None:
        self.game, self.seed, self.max_turns = game, seed, max_turns
        self.games = self.turns = 0
        self.wins = np.zeros((game.players, game.players), np.int64)  # by starting seat and winning seat
        self.lengths: Counter[int] = Counter()  # the turns of each finished game
        self.traffic = np.zeros((len(COLORS), SQUARES), np.int64)  # by colour and square

    def play(self, games: int) -> Iterator[int]:
        """Play on until there are `games` in all, giving the turns played since each pause."""
        key, start = key_of(self.seed), self.game.start().position
        while self.games < games:
            results = np.empty((min(games - self.games, _PAUSE_AFTER), 2), np.int64)
            played = play_trials(
                self.game.board, start, key, self.games, self.max_turns, _PAUSE_AFTER, results, self.traffic
            )
            before = self.turns
            for winner, turns in results[:played].tolist():
                if winner != NOBODY:
                    self.wins[self.games % self.game.players, winner] += 1
                    self.lengths[turns] += 1
                self.games += 1
                self.turns += turns
            yield self.turns - before

    def measure(self, games: int | None = None) -> Job["Meter"]:
        """Play that many games. By default that is GAMES, or fewer if they are very long."""
        for _ in self.play(games or GAMES):
            progress = max(self.games / (games or GAMES), 0 if games else self.turns / _MOST_TURNS)
            if progress >= 1:
                break
            yield progress
        return self

    @property
    def finished(self) -> int:
        return int(self.wins.sum())

    @property
    def capped(self) -> int:
        return self.games - self.finished

    @property
    def rates(self) -> NDArray[np.float64]:
        """Each seat's share of the finished games."""
        shares: NDArray[np.float64] = self.wins.sum(axis=0) / max(self.finished, 1)
        return shares

    @property
    def spread(self) -> float:
        """The best seat's share less the worst's."""
        return float(np.ptp(self.rates))

    @property
    def wins_by_turn(self) -> NDArray[np.int64]:
        """The wins of whoever went first, second and so on."""
        wins: NDArray[np.int64] = np.sum([np.roll(row, -seat) for seat, row in enumerate(self.wins)], axis=0)
        return wins
