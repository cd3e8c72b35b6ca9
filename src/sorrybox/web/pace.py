"""A busy server starts the pages' calls in batches. Code that runs many times in a row costs a third less."""

import asyncio
from collections.abc import Callable

BUSY_CALLS = 200  # a second
BATCH_CALLS, BATCH_SECONDS = 20, 0.04  # whichever comes first


class Pace:
    _timer: asyncio.TimerHandle  # while calls wait

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._second, self._calls, self._calls_before = 0, 0, 0

    def soon(self, start: Callable[[], None]) -> None:
        """At once, or with the next batch. Either way in the order given."""
        loop = asyncio.get_running_loop()
        if (second := int(loop.time())) != self._second:
            self._calls_before = self._calls if second == self._second + 1 else 0
            self._second, self._calls = second, 0
        self._calls += 1
        if self._waiting:
            self._waiting.append(start)
            if len(self._waiting) == BATCH_CALLS:
                self._timer.cancel()
                self._start_batch()
        elif self._calls_before > BUSY_CALLS:
            self._waiting.append(start)
            self._timer = loop.call_later(BATCH_SECONDS, self._start_batch)
        else:
            start()

    def _start_batch(self) -> None:
        batch, self._waiting = self._waiting, []
        for start in batch:
            start()
