"""Playing a match in batches and keeping only its totals, so that memory stays flat."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.analysis.match import Match
from sorrybox.games.colors import NOBODY

# Batches grow until one takes about this long: often enough for a progress bar and for Ctrl-C.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 1 << 16


@dataclass
class Tally:
    """Totals so far. `wins` go by entry, and `seconds` count play alone."""

    wins: list[int] = field(default_factory=list)
    games: int = 0
    capped: int = 0
    turns: int = 0
    steps: int = 0
    seconds: float = 0.0

    def add(self, match: Match, first: int, results: NDArray[Any]) -> None:
        players = len(match.entries)
        for offset in range(players):
            winners = results["winner"][offset::players]
            for seat, entry in enumerate(match.seating(first + offset)):
                self.wins[entry] += int(np.count_nonzero(winners == seat))
        self.games += len(results)
        self.capped += int(np.count_nonzero(results["winner"] == NOBODY))
        self.turns += int(results["turns"].sum())
        self.steps += int(results["steps"].sum())


def progress(match: Match, games: int) -> Iterator[Tally]:
    """Play `games` games, giving the totals before the first batch and after each."""
    tally, batch = Tally(wins=[0] * len(match.entries)), 1
    match.play(0, 0)  # compiles, off the clock
    yield tally
    while tally.games < games:
        began = time.perf_counter()
        tally.add(match, tally.games, match.play(tally.games, min(batch, games - tally.games)))
        took = time.perf_counter() - began
        tally.seconds += took
        if took < _BATCH_SECONDS / 2:
            batch = min(2 * batch, _LARGEST_BATCH)
        yield tally


def simulate(match: Match, games: int) -> Tally:
    *_, tally = progress(match, games)
    return tally
