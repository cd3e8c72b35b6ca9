"""Who plays a match's batches: the caller itself, or threads or processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.synchronize import Barrier

from sorrybox.tournaments.batch import Batch, play_batch, warm_up
from sorrybox.tournaments.match import Match


class WorkersError(Exception):
    """The workers can't go on. The batches that came back before are sound."""


class Workers:
    """The caller alone: it plays each batch when it asks for the result."""

    # Often enough for a progress bar and for Ctrl-C.
    batch_seconds = 0.1
    is_parallel = False

    def count(self) -> int:
        return 1

    def begin(self, match: Match, first: int, games: int) -> Callable[[], Batch]:
        """Hand a batch out. What comes back waits for its result."""
        return partial(play_batch, match, first, games)


class _Pool(Workers):
    is_parallel = True

    def __init__(self, executor: Executor, count: int) -> None:
        self._executor, self._count = executor, count

    def count(self) -> int:
        return self._count

    def begin(self, match: Match, first: int, games: int) -> Callable[[], Batch]:
        return self._executor.submit(super().begin(match, first, games)).result


@contextmanager
def local_workers(matches: Sequence[Match], workers: int) -> Iterator[Workers]:
    """Workers that are ready to play: threads where the games release the GIL, and otherwise processes."""
    # Here first, so that the workers find the kernels compiled.
    warm_up(matches)
    if workers == 1:
        yield Workers()
    elif all(match.is_compiled for match in matches):
        threads = ThreadPoolExecutor(workers)
        try:
            yield _Pool(threads, workers)
        finally:
            threads.shutdown(cancel_futures=True)
    else:
        with _processes(workers, partial(warm_up, matches)) as processes:
            yield _Pool(processes, workers)


@contextmanager
def _processes(workers: int, prepare: Callable[[], None]) -> Iterator[Executor]:
    # Forking is unsafe once a bot's libraries have started threads.
    context = multiprocessing.get_context("spawn")
    their_end, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (their_end, context.Barrier(workers)))
    try:
        with _interrupts_blocked():
            ready = [pool.submit(_report_ready, prepare) for _ in range(workers)]
        for worker in ready:
            worker.result()
        yield pool
    except BrokenExecutor as cause:
        raise WorkersError("a worker process died: it was killed, or a bot crashed it") from cause
    finally:
        lifeline.close()
        pool.shutdown(cancel_futures=True)
        their_end.close()


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Processes started here inherit the block, so Ctrl-C can't reach them while they load."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_everyone: list[Barrier] = []


def _start_worker(lifeline: Connection, barrier: Barrier) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent lets go or dies, even mid-game."""

    def follow_parent() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    _everyone.append(barrier)


def _report_ready(prepare: Callable[[], None]) -> None:
    """Waiting for the others makes sure that each worker takes exactly one of these."""
    try:
        prepare()
    finally:
        _everyone[0].wait()
