"""A time limit on one decision of a user's own bot."""

import inspect
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from traceback import walk_stack
from types import FrameType

_LOOKS = 10  # at the clock, in the time allowed
_SHORTEST_GAP = 0.001
_LOADERS = ("importlib", "numba")


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Where no alarm can break in, on Windows or in a Dask worker's thread, the answer is awaited."""
    if seconds is None:
        yield
        return
    can_break_in = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    # The whole league may be running inside an import.
    outer_loaders, looked = _loaders(inspect.currentframe()), time.perf_counter()
    left, has_rung = seconds, False

    def look(number: int, frame: FrameType | None) -> None:
        """Loading is off the clock: broken off, it would begin again in every game and lose them all."""
        nonlocal left, looked, has_rung
        before, looked = looked, time.perf_counter()
        if _loaders(frame) <= outer_loaders:
            left -= looked - before
            if left < 0 and not has_rung:
                has_rung = True  # The next alarm must not break into the tidying up.
                raise OutOfTime

    with _alarms(max(seconds / _LOOKS, _SHORTEST_GAP), look) if can_break_in else nullcontext():
        yield
    if time.perf_counter() - looked > left:
        raise OutOfTime


def _loaders(frame: FrameType | None) -> int:
    """How many of the calls that led to `frame` import a module or load a kernel."""
    modules = (each.f_globals.get("__name__", "") for each, _ in walk_stack(frame))
    return sum(module.partition(".")[0] in _LOADERS for module in modules)


@contextmanager
def _alarms(gap: float, ring: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    handler, timer = signal.signal(signal.SIGALRM, ring), signal.getitimer(signal.ITIMER_REAL)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, gap, gap)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:  # Apart, as the alarm may ring just before it is stopped.
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
