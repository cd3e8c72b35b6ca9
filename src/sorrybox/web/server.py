"""Running the application under Uvicorn."""

import contextlib
import gc
import os
import sys
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from sorrybox.web.limits import Limits
from sorrybox.web.listening import BACKLOG

OPEN_FILES = 10_240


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
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,  # It would compress the same table anew for every reader.
        ws_ping_interval=10,
        ws_ping_timeout=15,
    )
    return uvicorn.Server(config)


def tune_process() -> None:
    """Settings of the whole interpreter that a busy server needs."""
    # A bot's Python code holds up the event loop for one switch interval at a time.
    sys.setswitchinterval(0.001)
    # Full collections stop everything, so spare them the libraries' objects and make them rare.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:  # Each socket is a file, and a Mac starts with 256.
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
