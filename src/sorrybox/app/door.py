"""Carries the page's messages to the service, and notes back, inside the browser's worker."""

import json
from collections.abc import Callable

from sorrybox.app.store import Rows, browser_service
from sorrybox.app.workers import OneThread
from sorrybox.tables.connection import Connection
from sorrybox.tables.rows import compact
from sorrybox.tables.service import Caller


class Door:
    """The one page that started the worker speaks here, so nothing is vetted or limited."""

    def __init__(self, send: Callable[[str], object], rows: Rows) -> None:
        self._workers = OneThread()
        self.service = browser_service(_UrgentRows(rows, self._workers), self._workers)
        self._send, self._connection = send, Connection(self.service, Caller())
        self.service.start(self._tell())

    def hear(self, text: str) -> None:
        match json.loads(text):
            case {"id": int(number), "call": str(name), "request": request}:
                with self._workers.urgently():
                    self._connection.call(number, name, request)
            case {"cancel": int(number)}:
                self._connection.cancel(number)
            case _:
                raise ValueError(f"neither a call nor a cancellation: {text[:80]}")

    async def _tell(self) -> None:
        while True:
            self._send(compact(await self._connection.notes()))


class _UrgentRows:
    """A move is shown only once it is stored, so slow work must not slip in while the browser stores it."""

    def __init__(self, rows: Rows, workers: OneThread) -> None:
        self._rows, self._workers = rows, workers

    async def read(self, table_id: str) -> str:
        with self._workers.urgently():
            return await self._rows.read(table_id)

    async def pages(self, keys: str) -> str:
        with self._workers.urgently():
            return await self._rows.pages(keys)

    async def swap(self, rows: str, pages: str) -> str:
        with self._workers.urgently():
            return await self._rows.swap(rows, pages)

    async def heads(self) -> str:
        return await self._rows.heads()

    async def changed(self) -> str:
        return await self._rows.changed()
