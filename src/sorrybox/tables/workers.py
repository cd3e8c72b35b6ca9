"""Where the service's background work is done. A server's workers are threads; these need none."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Literal, TypeAlias
from weakref import WeakValueDictionary

from sorrybox.support.jobs import Job, Result

# Someone is waiting on a game for `quick` work, so it never queues behind `slow` work.
Lane: TypeAlias = Literal["disk", "quick", "slow"]


class Workers:
    """Work that its caller stops waiting for is dropped at its next pause."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, lane: Lane, work: Callable[[], Result]) -> Result:
        await asyncio.sleep(0)
        return work()

    async def slowly(self, client: Hashable, work: Callable[[], Result]) -> Result:
        """Clients take turns at the slow lane, however much any one of them asks."""
        async with self._turns.setdefault(client, asyncio.Lock()):
            return await self.run("slow", work)

    async def finish(self, client: Hashable, job: Job[Result]) -> Result:
        def advance() -> list[Result]:
            try:
                next(job)
            except StopIteration as end:
                return [end.value]
            return []

        while not (ended := await self.slowly(client, advance)):
            pass
        return ended[0]

    def close(self) -> None:
        """Take no more work."""
