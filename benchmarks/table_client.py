"""Players for the server's benchmarks, light enough to leave the processor to the server."""

import asyncio
import random
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any, Self

import orjson
from websockets.asyncio.client import ClientConnection, connect


class RefusedError(Exception):
    def __init__(self, code: str, refusal: object) -> None:
        super().__init__(refusal)
        self.code = code


def household(number: int) -> dict[str, str]:
    """The header with which a proxy on loopback names a client, so that each has its own limits."""
    return {"X-Forwarded-For": f"2001:db8:{number:x}::1"}


class Http:
    """One keep-alive HTTP connection to loopback. General clients cost more a request than the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, client: int) -> None:
        self._reader, self._writer = reader, writer
        headers = {"Host": "127.0.0.1"} | household(client)
        self._headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.received = 0  # bytes of answers

    @classmethod
    async def open(cls, port: int, client: int = 0) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port), client)

    async def send(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        content = b"" if body is None else orjson.dumps(body)
        head = f"{method} {path} HTTP/1.1\r\n{self._headers}Content-Length: {len(content)}\r\n"
        self._writer.write(f"{head}Authorization: Bearer {token}\r\n\r\n".encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", headers)[1])
        answer, self.received = orjson.loads(await self._reader.readexactly(length)), self.received + length
        if headers[9:12] != b"200":
            raise RefusedError(answer["error"], answer)
        return answer

    def close(self) -> None:
        self._writer.close()


async def open_socket(port: int, path: str, client: int) -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        proxy=None,
        ping_interval=None,
        max_size=None,
        additional_headers=household(client),
    )


class Page:
    """The page's socket. `table` is the one that it watches, as its updates leave it."""

    def __init__(self, socket: ClientConnection) -> None:
        self.table: dict[str, Any] = {}
        self.received = 0  # bytes
        self.on_update: Callable[[], None] = lambda: None
        self._socket, self._numbers = socket, count()
        self._waiting: dict[int, tuple[str, asyncio.Future[Any]]] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port: int, client: int = 0) -> Self:
        return cls(await open_socket(port, "/api/page", client))

    async def call(self, call: str, /, **request: Any) -> Any:
        number, answered = next(self._numbers), asyncio.get_running_loop().create_future()
        self._waiting[number] = call, answered
        await self._socket.send(orjson.dumps({"id": number, "call": call, "request": request}), text=True)
        note = await answered
        if "refusal" in note:
            raise RefusedError(note["refusal"]["error"], note["refusal"])
        return note["answer"]

    async def close(self) -> None:
        await self._socket.close()
        await asyncio.gather(self._reading, return_exceptions=True)

    async def _read(self) -> None:
        try:
            while True:
                text = await self._socket.recv(decode=False)
                self.received += len(text)
                for note in orjson.loads(text):
                    self._take(note)
        finally:
            for _, answered in self._waiting.values():
                if not answered.done():
                    answered.set_exception(ConnectionError("the socket was closed"))

    def _take(self, note: dict[str, Any]) -> None:
        if "changes" in note:
            self.table |= note["changes"]
            self.on_update()
        elif "id" in note:
            call, answered = self._waiting.pop(note["id"])
            if call == "watch":
                self.table = note.get("answer", {})
            if not answered.done():
                answered.set_result(note)


def pick(legal: list[str], rng: random.Random) -> str:
    """A kind of action first, or hundreds of wall moves would crowd out the rest."""
    kinds = defaultdict(list)
    for action in legal:
        kinds[action[:4]].append(action)
    return rng.choice(rng.choice(list(kinds.values())))


def pick_among(choices: dict[str, Any], rng: random.Random) -> str:
    """As `pick`, from what a page is offered."""
    legal = [each["action"] for kind in ("moves", "claws", "takes") for each in choices[kind]] + choices[
        "others"
    ]
    if choices["walls"]:
        wall = rng.choice(choices["walls"])
        legal.append(f"wall {wall} {rng.choice([slot for slot in choices['slots'] if slot != wall])}")
    return pick(legal, rng)
