"""The page's one WebSocket. It carries calls to the service, and notes back."""

import asyncio
from contextlib import closing

import orjson
from fastapi import APIRouter, WebSocket, WebSocketException, status

from sorrybox.support.messages import message
from sorrybox.tables.connection import Connection
from sorrybox.tables.errors import TableError
from sorrybox.web import schema
from sorrybox.web.callers import WebCaller
from sorrybox.web.refusals import TooLargeError
from sorrybox.web.sockets import attending, next_text, until_one_ends

UPLOADS = ("import_record", "read_maze", "restore_games")
# A message counts as one more request for each this many bytes.
REQUEST_BYTES = 64 * 1024

router = APIRouter()


@router.websocket("/api/page")
async def page(socket: WebSocket) -> None:
    async with attending(socket) as caller:
        connection = Connection(caller.service, caller, schema.check)
        with caller.door.sockets.holding(caller.client), closing(connection):
            await until_one_ends(_tell(socket, connection), _hear(socket, caller, connection))


async def _tell(socket: WebSocket, connection: Connection) -> None:
    while True:
        text = orjson.dumps(await connection.notes()).decode()
        await asyncio.sleep(0)  # All of a batch's texts are made, and then all are sent: see pace.py.
        await socket.send_text(text)


async def _hear(socket: WebSocket, caller: WebCaller, connection: Connection) -> None:
    limits = caller.limits
    while True:
        text = await next_text(socket, limits.upload_bytes)
        is_long = len(text) > limits.body_bytes
        match _parsed(text, limits.body_bytes):
            case {"id": int(number), "call": str(name), "request": request}:
                try:
                    caller.door.requests.spend(caller.client, 1 + len(text) // REQUEST_BYTES)
                    if is_long and name not in UPLOADS:
                        raise TooLargeError(message("refused.too_large", kilobytes=limits.body_bytes // 1024))
                    limits.check_values(text.count(","))
                    connection.call(number, name, request)
                except TableError as error:
                    connection.refuse(number, error)
            case {"cancel": int(number)}:
                connection.cancel(number)
            case _:
                raise WebSocketException(status.WS_1008_POLICY_VIOLATION, "Only the page speaks here.")


def _parsed(text: str, most_bytes: int) -> object:
    """Only a file's content may make a message long: a million small values would stall the server."""
    if text.count(",") > most_bytes // 2:
        return None
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
