"""Playing a match in batches and keeping only its totals, so that memory stays flat."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import numpy as np

from sorrybox.games.colors import NOBODY
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import BotError, Match
from sorrybox.tournaments.workers import Workers, local_workers

_LARGEST_BATCH = 1 << 16
_GROWTH = 8
# Batches handed out for each worker, so that none waits while an earlier batch is finished.
_QUEUED = 3


@dataclass
class Tally:
    """Totals so far. `wins` go by entry, and `seconds` count play alone."""

    wins: list[int]
    games: int = 0
    capped: int = 0
    turns: int = 0
    steps: int = 0
    seconds: float = 0.0

    def add(self, match: Match, batch: Batch) -> None:
        results, winners = batch.results, match.winning_entries(batch.first, batch.results)
        for entry in range(len(self.wins)):
            self.wins[entry] += int(np.count_nonzero(winners == entry))
        self.games += len(results)
        self.capped += int(np.count_nonzero(winners == NOBODY))
        self.turns += int(results["turns"].sum())
        self.steps += int(results["steps"].sum())
        self.seconds += batch.seconds


def simulate(match: Match, games: int, workers: int = 1) -> Tally:
    """Play the match's first `games` games, on that many of this machine's cores."""
    tally = Tally([0] * len(match.entries))
    with local_workers([match], workers) as ready:
        for batch in batches(ready, match, range(games)):
            tally.add(match, batch)
    return tally


def ready_workers(
    matches: Sequence[Match], workers: int, scheduler: str | None, tell: Callable[[str], None] = print
) -> AbstractContextManager[Workers]:
    """That many of this machine's cores, or else the cluster. Raises ImportError if Dask is missing."""
    if scheduler is None:
        return local_workers(matches, workers)
    from sorrybox.tournaments.cluster import cluster_workers

    return cluster_workers(matches, scheduler, tell)


def batches(workers: Workers, match: Match, numbers: range) -> Iterator[Batch]:
    """The games with these numbers, in order. The batches' seconds add up to the time spent playing.

    If a bot fails, it gives the games before that one, and then raises BotError.
    """
    waiting: deque[Callable[[], Batch]] = deque()
    handed_out, games, size, clock = numbers.start, numbers.stop, 1, time.perf_counter()
    while waiting or handed_out < games:
        room = _QUEUED * workers.count()
        while handed_out < games and len(waiting) < room:
            # Batches shrink towards the end, so that the workers finish together.
            share = min(size, -((handed_out - games) // room))
            waiting.append(workers.begin(match, handed_out, share))
            handed_out += share
        batch = waiting.popleft()()
        played = len(batch.results)
        in_time = int(played * workers.batch_seconds / max(batch.seconds, 1e-9))
        size = max(1, min(in_time, _GROWTH * played, _LARGEST_BATCH))
        before, clock = clock, time.perf_counter()
        yield replace(batch, seconds=clock - before) if workers.is_parallel else batch
        if batch.failure:
            raise BotError(batch.failure)
