"""The WebSocket that sends a table after each change."""

import asyncio
import contextlib
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import BaseModel, ValidationError

from sorrybox.tables.audience import Listener
from sorrybox.tables.errors import TableError, TooManyError
from sorrybox.tables.snapshot import snapshot
from sorrybox.tables.table import Table, no_such_table
from sorrybox.web.context import Client, Server
from sorrybox.web.limits import Budget, Limits
from sorrybox.web.refusals import STATUSES

# At a crowded table, this many more sockets may come in if they quickly show a seat's token.
PLAYERS_RESERVE = 16
SECONDS_TO_SHOW_TOKEN = 0.5
# Close codes from 4000 are the application's own. Ours add the matching HTTP status.
OWN_CLOSE_CODES = 4000

router = APIRouter()


class Note(BaseModel):
    """All that a client can say."""

    type: Literal["hello", "ping"]
    token: str | None = None


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, services: Server, client: Client, table_id: str) -> None:
    """Keep a client up to date until it leaves, the table is deleted or it breaks a limit."""
    # Browsers hide a refused handshake's status from the page, but they do report a close code.
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with services.sockets.holding(client):
                await _attend(socket, await services.table(table_id), client, services.hosting.limits)
        except TableError as error:
            await socket.close(OWN_CLOSE_CODES + STATUSES[error.code], str(error))
        except ValidationError:
            await socket.close(status.WS_1008_POLICY_VIOLATION, 'Send only "hello" and "ping" here.')


async def _attend(socket: WebSocket, table: Table, client: Client, limits: Limits) -> None:
    listener = table.audience.enter()
    excess = len(table.audience) - limits.sockets_per_table
    tasks: list[asyncio.Task[None]] = []
    try:
        if excess > PLAYERS_RESERVE or (excess > 0 and not await _is_seated(socket, table, listener)):
            raise TooManyError("Too many people are watching this table.")
        tasks.append(asyncio.create_task(_tell(socket, table, listener)))
        tasks.append(asyncio.create_task(_hear(socket, table, listener, client, limits)))
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for error in [task.exception() for task in done]:
            if error is not None:
                raise error
    finally:
        table.audience.leave(listener)
        for task in tasks:
            task.cancel()


async def _is_seated(socket: WebSocket, table: Table, listener: Listener) -> bool:
    try:
        async with asyncio.timeout(SECONDS_TO_SHOW_TOKEN):
            holder = table.holder_of((await _next_note(socket)).token)
    except TimeoutError:
        return False
    if table.company.seats_of(holder):
        table.audience.greet(listener, holder)
    return listener.has_greeted


async def _tell(socket: WebSocket, table: Table, listener: Listener) -> None:
    while await listener.is_behind.wait():
        listener.is_behind.clear()
        if table.is_deleted:
            raise no_such_table()
        await socket.send_text(snapshot(table))


async def _hear(socket: WebSocket, table: Table, listener: Listener, client: Client, limits: Limits) -> None:
    messages = Budget(limits.messages, "messages")
    while True:
        note = await _next_note(socket)
        messages.spend(client)
        if note.type == "hello":
            table.audience.greet(listener, table.holder_of(note.token))
        else:
            await socket.send_text('{"type":"pong"}')


async def _next_note(socket: WebSocket) -> Note:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"])
    return Note.model_validate_json(message.get("text") or message.get("bytes") or "")
