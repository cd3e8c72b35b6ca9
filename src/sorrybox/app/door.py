"""Carries the page's messages to the service, and notes back, inside the browser's worker."""

import json
from collections.abc import Callable

from sorrybox.app.store import Rows, browser_service
from sorrybox.tables.connection import Connection
from sorrybox.tables.service import Caller
from sorrybox.tables.workers import Workers


class Door:
    """The one page that started the worker speaks here, so nothing is vetted or limited."""

    def __init__(self, send: Callable[[str], object], rows: Rows) -> None:
        self.service = browser_service(rows, Workers())
        self._send, self._connection = send, Connection(self.service, Caller())
        self.service.start(self._tell())

    def hear(self, text: str) -> None:
        match json.loads(text):
            case {"id": int(number), "call": str(name), "request": request}:
                self._connection.call(number, name, request)
            case {"cancel": int(number)}:
                self._connection.cancel(number)
            case _:
                raise ValueError(f"neither a call nor a cancellation: {text[:80]}")

    async def _tell(self) -> None:
        while True:
            self._send(json.dumps(await self._connection.notes(), separators=(",", ":")))
