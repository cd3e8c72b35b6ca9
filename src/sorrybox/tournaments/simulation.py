"""Playing a match in batches and keeping only its totals, so that memory stays flat."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from sorrybox.games.colors import NOBODY
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import BotError, Match
from sorrybox.tournaments.workers import Crew, local_crew

_LARGEST_BATCH = 1 << 16
_GROWTH = 8
# Batches handed out for each worker, so that none waits while an earlier batch is finished.
_QUEUED = 3


@dataclass
class Tally:
    """Totals so far. `wins` go by entry, and `seconds` count play alone."""

    wins: list[int] = field(default_factory=list)
    games: int = 0
    capped: int = 0
    turns: int = 0
    steps: int = 0
    seconds: float = 0.0

    def add(self, match: Match, batch: Batch) -> None:
        players, results = len(match.entries), batch.results
        for offset in range(players):
            winners = results["winner"][offset::players]
            for seat, entry in enumerate(match.seating(batch.first + offset)):
                self.wins[entry] += int(np.count_nonzero(winners == seat))
        self.games += len(results)
        self.capped += int(np.count_nonzero(results["winner"] == NOBODY))
        self.turns += int(results["turns"].sum())
        self.steps += int(results["steps"].sum())
        self.seconds += batch.seconds


def batches(crew: Crew, games: int) -> Iterator[Batch]:
    """The match's first `games` games, in order, so that stopping early gives a shorter run's results.

    The batches' seconds add up to the time spent playing. It ends with BotError if a bot fails.
    """
    waiting: deque[Callable[[], Batch]] = deque()
    handed_out, size, clock = 0, 1, time.perf_counter()
    while waiting or handed_out < games:
        room = _QUEUED * crew.workers()
        while handed_out < games and len(waiting) < room:
            # Batches shrink towards the end, so that the workers finish together.
            share = min(size, -((handed_out - games) // room))
            waiting.append(crew.begin(handed_out, share))
            handed_out += share
        batch = waiting.popleft()()
        played = len(batch.results)
        in_time = int(played * crew.batch_seconds / max(batch.seconds, 1e-9))
        size = max(1, min(in_time, _GROWTH * played, _LARGEST_BATCH))
        before, clock = clock, time.perf_counter()
        yield replace(batch, seconds=clock - before) if crew.is_parallel else batch
        if batch.failure:
            raise BotError(batch.failure)


def progress(match: Match, games: int, workers: int = 1) -> Iterator[Tally]:
    """Play `games` games on this machine, giving the totals before the first batch and after each."""
    tally = Tally(wins=[0] * len(match.entries))
    with local_crew(match, workers) as crew:
        yield tally
        for batch in batches(crew, games):
            tally.add(match, batch)
            yield tally


def simulate(match: Match, games: int, workers: int = 1) -> Tally:
    return deque(progress(match, games, workers), maxlen=1)[0]
