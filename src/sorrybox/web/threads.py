"""A server's workers: all of its background work runs on these threads."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from sorrybox.support.jobs import Result
from sorrybox.tables.workers import Lane, Workers

THREADS: dict[Lane, int] = {"disk": 1, "quick": 4, "slow": 1}

Work = tuple[Callable[[], Any], asyncio.Future[Any]]


class Threads(Workers):
    """Daemons, unlike an executor's threads, so that Ctrl+C needn't wait for the compiler."""

    def __init__(self) -> None:
        super().__init__()
        self._queues = {lane: SimpleQueue[Work | None]() for lane in THREADS}
        for lane, queue in self._queues.items():
            for _ in range(THREADS[lane]):
                threading.Thread(target=_serve, args=[queue], name=lane, daemon=True).start()

    async def run(self, lane: Lane, work: Callable[[], Result]) -> Result:
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queues[lane].put((work, outcome))
        return await outcome

    def close(self) -> None:
        for lane, queue in self._queues.items():
            for _ in range(THREADS[lane]):
                queue.put(None)


def _serve(queue: SimpleQueue[Work | None]) -> None:
    for work, outcome in iter(queue.get, None):
        if not outcome.cancelled():
            _do(work, outcome)


def _do(work: Callable[[], Any], outcome: asyncio.Future[Any]) -> None:
    settle: Callable[[Any], object]
    try:
        settle, value = outcome.set_result, work()
    except Exception as error:
        settle, value = outcome.set_exception, error
    with suppress(RuntimeError):  # The server was stopped meanwhile.
        outcome.get_loop().call_soon_threadsafe(lambda: outcome.cancelled() or settle(value))
