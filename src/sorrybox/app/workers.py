"""A browser's worker has one thread, so long work steps aside for whatever a player is waiting on."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sorrybox.support.jobs import Result
from sorrybox.tables.workers import Lane, Workers

# Slow work listens for the page this often, and gives way no longer than this: bots alone never let up.
LISTEN_SECONDS = 0.01
PATIENCE_SECONDS = 0.5
# A timer, which the page's messages overtake; then a few turns of the loop, for the tasks that they woke.
_LULL = (0.001, 0, 0, 0, 0)


class OneThread(Workers):
    def __init__(self) -> None:
        super().__init__()
        self._begun = self._ended = 0  # pieces of urgent work
        self._last_lull, self._begun_by_then = 0.0, 0

    @contextmanager
    def urgently(self) -> Iterator[None]:
        """Slow work waits meanwhile, and for what follows at once."""
        self._begun += 1
        try:
            yield
        finally:
            self._ended += 1

    async def run(self, lane: Lane, work: Callable[[], Result]) -> Result:
        if lane != "slow":
            with self.urgently():
                return await super().run(lane, work)
        if self._begun != self._begun_by_then or time.monotonic() - self._last_lull >= LISTEN_SECONDS:
            await self._lull()
        return work()

    async def _lull(self) -> None:
        """Wait for a moment in which nothing urgent begins or goes on."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            ended = self._ended
            for seconds in _LULL:
                await asyncio.sleep(seconds)
            if self._begun == ended:
                self._begun_by_then = ended
                break
        self._last_lull = time.monotonic()
