"""The database as the event loop sees it: on the workers' disk lane, with writes committed in groups."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Container, Sequence
from functools import partial
from typing import TypeVar

from sorrybox.storage.database import Database
from sorrybox.storage.failures import FolderGoneError, is_damage, is_full_disk
from sorrybox.support.messages import message
from sorrybox.tables.errors import DamagedError, NotStoredError
from sorrybox.tables.store import Listed, Stored, Write
from sorrybox.tables.workers import Workers

T = TypeVar("T")

# A busy server waits this long between flushes, as each costs far more than one more write in it.
GATHER_SECONDS = 0.015

log = logging.getLogger(__name__)


class SQLiteStore:
    """Writes that arrive while the disk is busy share its next flush, so load adds little delay."""

    def __init__(self, database: Database, workers: Workers) -> None:
        self._database, self._workers = database, workers
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._failing = False

    async def read(self, table_id: str) -> Stored | None:
        return await self._query(partial(self._database.read, table_id))

    async def keys(self, table_id: str) -> dict[bytes, int]:
        return await self._query(partial(self._database.keys, table_id))

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        return await self._query(partial(self._database.listed, digests, limit))

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        try:
            return await self._run(partial(self._database.admit_at_home, digest, held))
        except (sqlite3.Error, FolderGoneError) as error:
            raise _not_stored(error) from error

    async def pages(self, household: str, names: Sequence[str]) -> dict[str, str]:
        return await self._query(partial(self._database.pages, household, names))

    async def save(self, *writes: Write) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await stored

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        await self._workers.run("disk", self._database.close)

    def _run(self, work: Callable[[], T]) -> Awaitable[T]:
        return self._workers.run("disk", partial(self._database.mending, work))

    async def _query(self, query: Callable[[], T]) -> T:
        try:
            return await self._run(query)
        except sqlite3.DatabaseError as error:
            log.error("Stored games can't be read: %s", error)
            raise DamagedError(message("refused.damaged_file")) from error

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
                        stored.set_exception(_not_stored(own))
                if len(group) > 1 or self._waiting:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._flushing = None

    async def _commit(self, writes: Sequence[Write]) -> Exception | None:
        try:
            await self._run(partial(self._database.write, writes))
        except Exception as error:  # Whatever went wrong, those who wait must hear of it.
            if not self._failing:
                log.error("Changes can't be stored: %s", error)
            self._failing = True
            return error
        self._failing = False
        return None


def _not_stored(error: Exception) -> NotStoredError:
    if isinstance(error, FolderGoneError):
        key = "refused.folder_gone"
    elif isinstance(error, sqlite3.IntegrityError):
        key = "refused.changed_elsewhere"
    elif is_damage(error):
        key = "refused.file_damaged"
    else:
        key = "refused.disk_full" if is_full_disk(error) else "refused.disk_failing"
    return NotStoredError(message(key))
