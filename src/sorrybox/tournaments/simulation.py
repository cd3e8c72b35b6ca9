"""Playing a match in batches and keeping only its totals, so that memory stays flat."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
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
        results = batch.results
        for offset, _ in enumerate(match.seatings):
            winners = results["winner"][offset :: len(match.seatings)]
            for seat, entry in enumerate(match.seating(batch.first + offset)):
                self.wins[entry] += int(np.count_nonzero(winners == seat))
        self.games += len(results)
        self.capped += int(np.count_nonzero(results["winner"] == NOBODY))
        self.turns += int(results["turns"].sum())
        self.steps += int(results["steps"].sum())
        self.seconds += batch.seconds


def simulate(
    match: Match,
    games: int,
    workers: int | Workers = 1,
    tally: Tally | None = None,
    counting: Callable[[Batch], AbstractContextManager[object]] = nullcontext,
) -> Tally:
    """Play the match's first `games` games, on that many of this machine's cores or on the workers given.

    Batches are added to `tally` in order, each inside `counting(batch)`, so a run that stops early leaves
    a shorter run's totals there. Raises BotError if a bot fails.
    """
    tally = tally or Tally([0] * len(match.entries))
    with local_workers([match], workers) if isinstance(workers, int) else nullcontext(workers) as ready:
        for batch in batches(ready, match, range(games)):
            with counting(batch):
                tally.add(match, batch)
            if batch.failure:
                raise BotError(batch.failure)
    return tally


def ready_workers(
    matches: Sequence[Match],
    workers: int,
    scheduler: str | None,
    with_records: bool = False,
    tell: Callable[[str], None] = print,
) -> AbstractContextManager[Workers]:
    """That many of this machine's cores, or else the cluster. Raises ImportError if Dask is missing."""
    if scheduler is None:
        return local_workers(matches, workers, with_records)
    from sorrybox.tournaments.cluster import cluster_workers

    return cluster_workers(matches, scheduler, with_records, tell)


def batches(workers: Workers, match: Match, numbers: range) -> Iterator[Batch]:
    """The games with these numbers, in order. The batches' seconds add up to the time spent playing."""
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
