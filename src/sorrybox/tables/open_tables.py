"""The tables that are in memory. The rest wait in the store."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sorrybox.support.messages import message
from sorrybox.tables.autoplay import Autoplay
from sorrybox.tables.errors import DamagedError, TableError, no_such_table
from sorrybox.tables.household.pages import Households
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.store import Rekeying, Store, Stored
from sorrybox.tables.table import Table
from sorrybox.tables.workers import Workers

IDLE_SECONDS = 120
# A game longer than any that people play is replayed on the slow lane, and few such lie idle in memory.
LONG_STEPS = 5_000
MOST_LONG_TABLES = 3

log = logging.getLogger(__name__)


class OpenTables:
    """Each exists once, whoever asks for it and however many ask at the same moment."""

    def __init__(self, store: Store, workers: Workers, households: Households) -> None:
        self._households = households
        self._store, self._workers, self._autoplay = store, workers, Autoplay(workers)
        self._open: dict[str, Table] = {}
        self._loading: dict[str, asyncio.Task[Table | None]] = {}
        self._sweeper = asyncio.create_task(self._sweep())

    def __iter__(self) -> Iterator[Table]:
        return iter([table for table in self._open.values() if not table.is_deleted])

    async def close(self) -> None:
        tasks = [self._sweeper, *self._loading.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._autoplay.close()

    async def visit(self, table_id: str, new: tuple[Stored, LiveGame] | None = None) -> Table:
        """A table, loaded if need be, whose bots play on. If there is none, `new` is stored as that."""
        table = self._open.get(table_id)
        if table is None:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id, new))
            table = await asyncio.shield(self._loading[table_id])
        if table is None or table.is_deleted:
            raise no_such_table()
        table.last_visit = time.monotonic()
        self._autoplay.wake(table)
        return table

    def hurry(self, table: Table) -> None:
        self._autoplay.hurry(table)

    async def rekey(self, stored: Rekeying) -> None:
        """Tell a table of keys that were stored behind its back, if it is open."""
        if loading := self._loading.get(stored.id):
            await asyncio.wait([loading])
        if table := self._open.get(stored.id):
            table.rekey(stored.keys)

    async def catch_up(self, table_id: str) -> None:
        """Something else has changed a table in the store, or put a deleted one back."""
        if loading := self._loading.get(table_id):
            await asyncio.wait([loading])
        if table := self._open.get(table_id):
            with suppress(ValueError, TypeError, TableError):  # The next visit will find out what is wrong.
                if not table.is_deleted:
                    await table.catch_up()
                if not table.is_deleted:
                    return
            self._open.pop(table_id, None)

    async def _load(self, table_id: str, new: tuple[Stored, LiveGame] | None) -> Table | None:
        try:
            if stored := await self._store.read(table_id):
                live = await self._workers.run(
                    "slow" if len(stored.steps) > LONG_STEPS else "quick", stored.replay
                )
                if stored.seating.rematch and not await self._store.keys(stored.seating.rematch):
                    stored = replace(stored, seating=replace(stored.seating, rematch=None))
            elif new:
                stored, live = new
                await self._store.save(stored)
            else:
                return None
        except (ValueError, TypeError) as error:
            # A few letters tell tables apart without giving away the invitation. The error's own
            # text stays out of the log, as it may quote the seed.
            log.warning("Table %r… is damaged (%s)", table_id[:6], type(error).__name__)
            raise DamagedError(message("refused.damaged_table")) from error
        finally:
            del self._loading[table_id]
        if len(live.steps) > LONG_STEPS:
            long = [each for each in self._idle() if len(each.versions) > LONG_STEPS]
            for oldest in sorted(long, key=lambda each: each.last_visit)[: 1 - MOST_LONG_TABLES]:
                del self._open[oldest.id]
        table = self._open[table_id] = Table(stored, live, self._store, self._households, self._autoplay.wake)
        return table

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            long_ago = time.monotonic() - IDLE_SECONDS
            for table in self._idle():
                if table.last_visit < long_ago:
                    del self._open[table.id]

    def _idle(self) -> list[Table]:
        return [
            table
            for table in self._open.values()
            if not (len(table.audience) > 0 or table.is_changing or self._autoplay.is_playing(table))
        ]
