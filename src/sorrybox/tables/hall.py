"""All of a server's tables: the live ones in memory, the rest on the disk."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from sorrybox.tables import tokens
from sorrybox.tables.autoplay import Autoplay
from sorrybox.tables.database import Database, Deletion, Listed, Stored
from sorrybox.tables.errors import DamagedError, ForbiddenError, TableError
from sorrybox.tables.model import HOST
from sorrybox.tables.store import Store, not_stored
from sorrybox.tables.table import Table, no_such_table, replay

IDLE_SECONDS = 120
MOST_LISTED = 500

log = logging.getLogger(__name__)


class Hall:
    """Each live table exists once, whoever asks for it and however many ask at the same moment."""

    def __init__(self, database: Database, idle_seconds: float = IDLE_SECONDS) -> None:
        self._store = Store(database)
        self._autoplay = Autoplay()
        self._idle_seconds = idle_seconds
        self._live: dict[str, Table] = {}
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._sweeper = asyncio.create_task(self._sweep())

    def __len__(self) -> int:
        return len(self._live)

    async def aclose(self) -> None:
        """Stop the bots, finish what is being written, and close the database."""
        self._sweeper.cancel()
        await self._autoplay.close()
        await self._store.close()

    async def add(self, stored: Stored) -> Table:
        """Store a new table and bring it to life."""
        await self._store.save(stored)
        return await self.visit(stored.id)

    async def visit(self, table_id: str) -> Table:
        """A table, loaded if need be. Its bots play on."""
        table = self._live.get(table_id)
        if table is None:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._loading[table_id])
        if table.is_deleted:
            raise no_such_table()
        table.last_visit = time.monotonic()
        self._autoplay.wake(table)
        return table

    async def delete(self, table_id: str, token: str) -> None:
        """Delete a table for its creator, even a damaged one."""
        keys = await self._store.read(lambda database: database.keys(table_id))
        if not keys:
            raise no_such_table()
        if keys.get(tokens.digest(token)) != HOST:
            raise ForbiddenError("Only the device that started a game can delete it.")
        try:
            table = await self.visit(table_id)
        except DamagedError:
            await self._store.save(Deletion(table_id))
        else:
            await table.delete()

    async def tables_of(self, held: Sequence[str]) -> list[dict[str, Any]]:
        """A line about each table at which one of these tokens is known, newest first."""
        by_digest = {tokens.digest(token): token for token in held}
        rows = await self._store.read(lambda database: database.listed(list(by_digest), MOST_LISTED))
        return [_summary(row, by_digest[row.digest]) for row in rows]

    async def recover(self, held: Sequence[str]) -> str:
        """A new creator's token for the tables made on this machine whose own is not among `held`."""
        token = tokens.new_token()
        digest, digests = tokens.digest(token), set(map(tokens.digest, held))
        try:
            admitted = await self._store.run(lambda database: database.admit_at_home(digest, digests))
        except sqlite3.Error as error:
            raise not_stored(error) from error
        for table_id in admitted:
            if table_id in self._live or table_id in self._loading:
                with contextlib.suppress(TableError):
                    (await self.visit(table_id)).keys[digest] = HOST
        return token

    async def _load(self, table_id: str) -> Table:
        try:
            stored = await self._store.read(lambda database: database.read(table_id))
            if stored is None:
                raise no_such_table()
            history = await asyncio.to_thread(replay, stored)
        except (ValueError, TypeError) as error:
            # A few letters tell tables apart without giving away the invitation. The error's own
            # text stays out of the log, as it may quote the seed.
            log.warning("Table %r… is damaged (%s)", table_id[:6], type(error).__name__)
            raise DamagedError("This game's saved data is damaged, so it can't be opened.") from error
        finally:
            del self._loading[table_id]
        table = self._live[table_id] = Table(stored, history, self._store)
        table.on_change = self._autoplay.wake
        return table

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self._idle_seconds / 4)
            long_ago = time.monotonic() - self._idle_seconds
            for table in list(self._live.values()):
                is_busy = len(table.audience) > 0 or table.is_changing or self._autoplay.is_playing(table)
                if table.last_visit < long_ago and not is_busy:
                    del self._live[table.id]


def _summary(row: Listed, token: str) -> dict[str, Any]:
    seats = row.company.seats if row.company else ()
    return {
        "id": row.id,
        "token": token,
        "host": row.holder == HOST,
        "game": row.game,
        "status": row.company.status(row.winner) if row.company else "damaged",
        "seats": [{"name": seat.name, "color": seat.color, "kind": seat.kind} for seat in seats],
        "player": row.player,
        "winner": row.winner,
        "turn": row.turn,
        "updated": row.updated,
    }
