"""The database as the event loop sees it: on a thread of its own, with writes committed in groups."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sorrybox.tables.database import Database, Write
from sorrybox.tables.errors import DamagedError, NotStoredError

T = TypeVar("T")

# A busy server waits this long between flushes, as each costs far more than one more write in it.
GATHER_SECONDS = 0.02

log = logging.getLogger(__name__)


class Store:
    """Writes that arrive while the disk is busy share its next flush, so load adds little delay."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._failing = False

    async def run(self, work: Callable[[Database], T]) -> T:
        """Call `work` on the database's thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database)

    async def read(self, query: Callable[[Database], T]) -> T:
        """Like `run`, but a part of the file that can't be read is a `DamagedError`."""
        try:
            return await self.run(query)
        except sqlite3.DatabaseError as error:
            log.error("Stored games can't be read: %s", error)
            raise DamagedError("Some of the server's saved games are damaged and can't be read.") from error

    async def save(self, *writes: Write) -> None:
        """Return once all of the writes are on the disk, or raise `NotStoredError` with none there."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await stored

    async def close(self) -> None:
        """Finish the writes under way, and close the database."""
        if self._flushing is not None:
            await self._flushing
        await self.run(Database.close)
        self._thread.shutdown()

    async def _flush(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                failure = await self._commit([write for writes, _ in group for write in writes])
                for writes, stored in group:
                    # After a failure each tries alone, so that one table's trouble stays its own.
                    own = await self._commit(writes) if failure and len(group) > 1 else failure
                    if stored.cancelled():
                        continue
                    if own is None:
                        stored.set_result(None)
                    else:
                        stored.set_exception(not_stored(own))
                if len(group) > 1 or self._waiting:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._flushing = None

    async def _commit(self, writes: Sequence[Write]) -> Exception | None:
        try:
            await self.run(lambda database: database.write(writes))
        except Exception as error:  # Whatever went wrong, those who wait must hear of it.
            if not self._failing:
                log.error("Changes can't be stored: %s", error)
            self._failing = True
            return error
        self._failing = False
        return None


def not_stored(error: Exception) -> NotStoredError:
    """The refusal to show for a failed write."""
    is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    cause = "is full" if is_full else "is full or can't be written to"
    return NotStoredError(f"That could not be saved, because the server's disk {cause}. Nothing has changed.")
