"""A time limit on one decision of a user's own bot."""

import ctypes
import inspect
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import TypeAlias

_LOOKS = 10  # at the clock, in the time allowed
_SHORTEST_GAP = 0.001
_LOADERS = ("importlib", "numba")

# Given the bot's frame, it raises OutOfTime if that is due.
_Look: TypeAlias = Callable[[FrameType | None], None]


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """An answer that comes late counts as none, whether or not the bot could be stopped."""
    if seconds is None:
        yield
        return
    has_alarms = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    # The whole league may be running inside an import.
    outer_loaders, looked = _loaders(inspect.currentframe()), time.perf_counter()
    left, has_rung = seconds, False

    def look(frame: FrameType | None) -> None:
        """Loading is off the clock: broken off, it would begin again in every game and lose them all."""
        nonlocal left, looked, has_rung
        before, looked = looked, time.perf_counter()
        if _loaders(frame) <= outer_loaders:
            left -= looked - before
            if left < 0 and not has_rung:
                has_rung = True  # The next alarm must not break into the tidying up.
                raise OutOfTime

    with (_alarms if has_alarms else _watched)(max(seconds / _LOOKS, _SHORTEST_GAP), look):
        yield
    if time.perf_counter() - looked > left:
        raise OutOfTime


def _loaders(frame: FrameType | None) -> int:
    """How many of the calls that led to `frame` import a module or load a kernel."""
    modules = (each.f_globals.get("__name__", "") for each, _ in walk_stack(frame))
    return sum(module.partition(".")[0] in _LOADERS for module in modules)


@contextmanager
def _alarms(gap: float, look: _Look) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, lambda number, frame: look(frame))
    timer = signal.getitimer(signal.ITIMER_REAL)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, gap, gap)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:  # Apart, as the alarm may ring just before it is stopped.
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _watched(gap: float, look: _Look) -> Iterator[None]:
    """For Windows and Dask's threads. Unlike an alarm, it can't end a call that waits, such as `sleep`."""
    bots_thread, watching = threading.get_ident(), threading.Lock()

    def watch() -> None:
        try:
            while not watching.acquire(timeout=gap):
                look(sys._current_frames()[bots_thread])
        except OutOfTime:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(bots_thread), ctypes.py_object(OutOfTime)
            )

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        with watching:
            watcher.start()
            yield
    finally:
        watcher.join()  # Or a last look could stop whatever this thread does next.
