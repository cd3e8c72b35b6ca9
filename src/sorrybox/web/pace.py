"""A busy server reads its sockets' messages in batches. Code that runs many times in a row costs less."""

import asyncio
from collections import deque
from collections.abc import Callable

BUSY_MESSAGES, BUSY_SECONDS = 50, 0.25  # so many within so long
BATCH_MESSAGES, BATCH_SECONDS = 20, 0.04  # whichever comes first


class Pace:
    _timer: asyncio.TimerHandle  # while messages wait

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._arrivals = deque([-BUSY_SECONDS], BUSY_MESSAGES)

    def soon(self, start: Callable[[], None]) -> None:
        """At once, or with the next batch. Either way in the order given."""
        loop = asyncio.get_running_loop()
        is_busy = (now := loop.time()) - self._arrivals[0] < BUSY_SECONDS
        self._arrivals.append(now)
        if self._waiting:
            self._waiting.append(start)
            if len(self._waiting) == BATCH_MESSAGES:
                self._timer.cancel()
                self._start_batch()
        elif is_busy:
            self._waiting.append(start)
            self._timer = loop.call_later(BATCH_SECONDS, self._start_batch)
        else:
            start()

    def _start_batch(self) -> None:
        batch, self._waiting = self._waiting, []
        for start in batch:
            start()
