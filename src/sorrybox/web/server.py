"""Running the application under Uvicorn."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Sequence
from functools import partial
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from sorrybox.web.addresses import is_loopback, with_mapped
from sorrybox.web.home_network import HomeSwitch
from sorrybox.web.limits import Limits
from sorrybox.web.listening import BACKLOG
from sorrybox.web.pace import Pace

OPEN_FILES = 10_240
HEADER_BYTES = 64 * 1024
# Windows' usual loop can close the listener for good when one connection is reset (cpython#93821). The
# other one fails beyond 512 sockets.
IS_WINDOWS = sys.platform == "win32"
WINDOWS_CONNECTIONS = 500
_LONG_HEADERS = "The request's headers are too long."


class _Http(HttpToolsProtocol):
    """Uvicorn's fast parser would keep a header of any length in memory."""

    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if IS_WINDOWS and len(self.connections) > WINDOWS_CONNECTIONS:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(_LONG_HEADERS)

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(_LONG_HEADERS if self._header_bytes > HEADER_BYTES else msg)

    def on_headers_complete(self) -> None:
        if self._header_bytes > HEADER_BYTES:  # What came in one piece may be mostly body.
            self._header_bytes = len(self.url) + sum(len(b"%b: %b\r\n" % header) for header in self.headers)
            if self._header_bytes > HEADER_BYTES:
                raise ValueError(_LONG_HEADERS)  # The parser stops, and Uvicorn answers 400.
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)


class _WebSocket(WebSocketsSansIOProtocol):
    def __init__(self, pace: Pace, **usual: Any) -> None:
        super().__init__(**usual)
        self._pace, self._last_heard = pace, 0.0

    def data_received(self, data: bytes) -> None:
        self._last_heard = self.loop.time()
        if self.handshake_complete:
            self._pace.soon(partial(self._take, data))
        else:
            super().data_received(data)

    def _take(self, data: bytes) -> None:
        try:
            if not self.transport.is_closing():
                super().data_received(data)
        except Exception:  # As the event loop would: the rest of the batch is other people's.
            self.logger.exception("A socket's message could not be read")
            self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        # Uvicorn stops reading at every message until that is taken, which costs two system calls.
        # It is enough to stop when one is waiting already.
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_keepalive_ping(self) -> None:
        # A player who has just moved is plainly there, and a ping costs a quarter of a move.
        wait = self._last_heard + (self.ping_interval or 0) - self.loop.time()
        if wait > 0.01:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        # Uvicorn would first wait for unsent messages to drain, which for a sleeping phone takes
        # many minutes. All that while its player would seem present, and no bot could stand in.
        super().keepalive_timeout()
        self.transport.abort()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: FastAPI) -> None:
        super().__init__(config)
        self._app = app

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        door = self._app.state.door
        if is_loopback(door.hosting.reach.host):
            door.switch = HomeSwitch(self, door.hosting.reach, door.hosting.switched)
        await super().startup(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.force_exit = False  # A second Ctrl+C would skip closing the database, to save under a second.

    async def accept_on(self, listener: socket.socket) -> asyncio.Server:
        """Serve one more socket, until that is closed or the server stops."""
        protocol = partial(_Http, self.config, self.server_state, self.lifespan.state)
        accepting = await asyncio.get_running_loop().create_server(protocol, sock=listener, backlog=BACKLOG)
        self.servers = [*(each for each in self.servers if each.is_serving()), accepting]
        return accepting

    def hang_up_at(self, address: str, port: int) -> None:
        """Drop every connection that came in at one of this machine's addresses."""
        for connection in list(self.server_state.connections):
            if isinstance(connection, _Http | _WebSocket) and connection.server == (address, port):
                connection.transport.abort()


def stop_on_hang_up() -> None:
    """Closing the terminal is as orderly a stop as any, unless `nohup` has said to go on."""
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))


def configured(app: FastAPI, limits: Limits, proxies: Sequence[str] = ()) -> uvicorn.Server:
    """A server for the application. `proxies` are trusted to name the client, as loopback is."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # A table's path is its invitation.
        server_header=False,
        forwarded_allow_ips=with_mapped(["127.0.0.1", "::1", *proxies]),
        loop="asyncio:SelectorEventLoop" if IS_WINDOWS else "auto",
        backlog=BACKLOG,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
        ws_max_size=limits.upload_bytes,
        ws_per_message_deflate=False,  # It would compress the same table anew for every reader.
        http=_Http,
        ws=partial(_WebSocket, Pace()),  # type: ignore[arg-type]
        ws_ping_interval=0.6 * limits.silent_seconds,
        ws_ping_timeout=0.4 * limits.silent_seconds,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
    return _Server(config, app)


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """A request that a stop cuts short is no fault, and needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def tune_process() -> None:
    """Settings of the whole interpreter that a busy server needs."""
    # A bot's Python code holds up the event loop for one switch interval at a time.
    sys.setswitchinterval(0.001)
    # Collections stop everything: skip the libraries' objects, and look at old ones rarely.
    gc.freeze()
    gc.set_threshold(1000, 20_000, 0)
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:  # Each socket is a file, and a Mac starts with 256.
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
