"""Running the application under Uvicorn."""

import contextlib
import gc
import os
import sys
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from sorrybox.web.limits import Limits
from sorrybox.web.listening import BACKLOG

OPEN_FILES = 10_240
HEADER_BYTES = 64 * 1024


class _Http(HttpToolsProtocol):
    """Uvicorn's fast parser would keep a header of any length in memory."""

    _header_bytes = 0

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)


class _WebSocket(WebSocketsSansIOProtocol):
    _last_heard = 0.0

    def data_received(self, data: bytes) -> None:
        self._last_heard = self.loop.time()
        super().data_received(data)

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


def configured(app: FastAPI, limits: Limits, proxies: Sequence[str] = ()) -> uvicorn.Server:
    """A server for the application. `proxies` are trusted to name the client, as loopback is."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # A table's path is its invitation.
        server_header=False,
        forwarded_allow_ips=["127.0.0.1", "::1", *proxies],
        backlog=BACKLOG,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
        ws_max_size=limits.upload_bytes,
        ws_per_message_deflate=False,  # It would compress the same table anew for every reader.
        http=_Http,
        ws=_WebSocket,
        ws_ping_interval=0.6 * limits.silent_seconds,
        ws_ping_timeout=0.4 * limits.silent_seconds,
    )
    return uvicorn.Server(config)


def tune_process() -> None:
    """Settings of the whole interpreter that a busy server needs."""
    # A bot's Python code holds up the event loop for one switch interval at a time.
    sys.setswitchinterval(0.001)
    # Collections stop everything: skip the libraries' objects, and keep full ones rare.
    gc.freeze()
    gc.set_threshold(1000, 1, 10_000)
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:  # Each socket is a file, and a Mac starts with 256.
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
