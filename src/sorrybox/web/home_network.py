"""Letting the home network in, and shutting it out again, while the server runs."""

import asyncio
import socket
from collections.abc import Callable
from typing import Protocol

from sorrybox.support.messages import message
from sorrybox.tables.errors import ConflictError
from sorrybox.web import addresses, listening
from sorrybox.web.addresses import Reach


class Running(Protocol):
    """What the switch needs of the server."""

    async def accept_on(self, listener: socket.socket) -> asyncio.Server: ...

    def hang_up_at(self, address: str, port: int) -> None: ...


class HomeSwitch:
    """It listens beside loopback, on the same port, at the private addresses that the machine has now.

    So it opens no public address and no VPN, and a laptop that is carried elsewhere is not open there.
    """

    def __init__(self, server: Running, reach: Reach, changed: Callable[[Reach], None]) -> None:
        self._server, self._reach, self._changed = server, reach, changed
        self._listeners: dict[str, asyncio.Server] = {}
        self._lock = asyncio.Lock()

    @property
    def is_on(self) -> bool:
        return bool(self._reach.shared_urls())

    async def turn(self, *, on: bool) -> None:
        async with self._lock:
            before = set(self._listeners)
            wanted = addresses.private_addresses() if on else []
            for address in before.difference(wanted):
                self._close(address)
            try:
                if on:
                    await self._open(wanted)
            finally:
                if set(self._listeners) != before:
                    self._changed(self._reach)

    async def _open(self, wanted: list[str]) -> None:
        """One address that works is enough."""
        why_not = message("phones.none")
        for address in wanted:
            if address in self._listeners:
                continue
            try:
                listener = listening.listen(address, [self._reach.port])
            except OSError as error:
                cause = listening.cause_of(error)
                why_not = message("phones.failed", address=f"{address}:{self._reach.port}", cause=cause)
            else:
                self._reach.opened.add(address)
                self._listeners[address] = await self._server.accept_on(listener)
        if not self._listeners:
            raise ConflictError(why_not)

    def _close(self, address: str) -> None:
        self._reach.opened.discard(address)
        self._listeners.pop(address).close()
        self._server.hang_up_at(address, self._reach.port)
