"""The public WebSocket, which sends a whole table after each change."""

import asyncio
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketException, status
from pydantic import BaseModel, ValidationError

from sorrybox.tables.audience import Listener
from sorrybox.tables.errors import no_such_table
from sorrybox.tables.seat_rules import without_stand_ins
from sorrybox.tables.table import Table
from sorrybox.web.callers import WebCaller
from sorrybox.web.limits import Budget
from sorrybox.web.public_table import public_table
from sorrybox.web.sockets import attending, next_text, until_one_ends

SECONDS_TO_SHOW_TOKEN = 0.5

router = APIRouter()


class Note(BaseModel):
    """All that a client can say."""

    type: Literal["hello", "ping"]
    token: str | None = None
    bot: bool = False


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    """Keep a client up to date until it leaves, the table is deleted or it breaks a limit."""
    async with attending(socket) as caller:
        with caller.door.sockets.holding(caller.client):
            table, note = await caller.service.table(table_id), Note(type="hello")
            if len(table.audience) >= caller.limits.sockets_per_table:
                with suppress(TimeoutError):
                    async with asyncio.timeout(SECONDS_TO_SHOW_TOKEN):
                        note = await _next_note(socket, caller)
            caller.check_room(table, table.holder_of(note.token))
            is_behind = asyncio.Event()
            listener = table.audience.enter(is_behind.set)
            try:
                if note.token is not None:
                    await _greet(table, listener, note)
                await until_one_ends(_tell(socket, table, is_behind), _hear(socket, caller, table, listener))
            finally:
                table.audience.leave(listener)


async def _tell(socket: WebSocket, table: Table, is_behind: asyncio.Event) -> None:
    while not table.is_deleted:
        is_behind.clear()
        await socket.send_text(public_table(table).decode())
        await is_behind.wait()
    raise no_such_table()


async def _hear(socket: WebSocket, caller: WebCaller, table: Table, listener: Listener) -> None:
    messages = Budget(caller.limits.messages, "refused.too_many_messages")
    while True:
        note = await _next_note(socket, caller)
        messages.spend(caller.client)
        if note.type == "hello":
            await _greet(table, listener, note)
        else:
            await socket.send_text('{"type":"pong"}')


async def _greet(table: Table, listener: Listener, note: Note) -> None:
    listener.is_program = note.bot
    table.greet(listener, note.token)
    if note.bot and (holder := listener.holder) is not None:
        # A program has no "I'm back" to tap.
        await table.rearrange(lambda seating: without_stand_ins(seating, {holder}))


async def _next_note(socket: WebSocket, caller: WebCaller) -> Note:
    try:
        return Note.model_validate_json(await next_text(socket, caller.limits.message_bytes))
    except ValidationError:
        raise WebSocketException(
            status.WS_1008_POLICY_VIOLATION, 'Send only "hello" and "ping" here.'
        ) from None
