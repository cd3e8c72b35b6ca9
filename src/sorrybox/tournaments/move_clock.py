"""A time limit on one decision of a user's own bot."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Where no alarm can break in, on Windows or in a Dask worker's thread, the answer is awaited."""
    if seconds is None:
        yield
        return
    can_break_in = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    began = time.perf_counter()
    with _alarm(seconds) if can_break_in else nullcontext():
        yield
    if time.perf_counter() - began > seconds:
        raise OutOfTime


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    def ring(number: int, frame: object) -> None:
        raise OutOfTime

    handler, timer = signal.signal(signal.SIGALRM, ring), signal.getitimer(signal.ITIMER_REAL)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:  # Apart, as the alarm may ring just before it is stopped.
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)
