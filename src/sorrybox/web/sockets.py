"""What the page's socket and the public one have in common."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect, WebSocketException, status

from sorrybox.tables.errors import TableError
from sorrybox.web.callers import WebCaller
from sorrybox.web.refusals import STATUSES, detail

# Close codes from 4000 are the application's own. Ours add the matching HTTP status.
OWN_CLOSE_CODES = 4000


@asynccontextmanager
async def attending(socket: WebSocket) -> AsyncIterator[WebCaller]:
    """Accept a socket, and close it with the reason if something is refused."""
    # Browsers hide a refused handshake's status from the page, but they do report a close code.
    await socket.accept()
    caller = WebCaller(socket)
    with suppress(WebSocketDisconnect):
        try:
            yield caller
        except TableError as error:
            await socket.close(OWN_CLOSE_CODES + STATUSES[error.code], detail(error))
        except WebSocketException as error:
            await socket.close(error.code, error.reason)


async def until_one_ends(*halves: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(half) for half in halves]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for error in [task.exception() for task in done]:
            if error is not None:
                raise error
    finally:
        for task in tasks:
            task.cancel()


async def next_text(socket: WebSocket, longest: int) -> str:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(received["code"])
    text: str = received.get("text") or (received.get("bytes") or b"").decode(errors="replace")
    if len(text) > longest:
        raise WebSocketException(status.WS_1009_MESSAGE_TOO_BIG)
    return text
