"""A player for the server's benchmarks, light enough to leave the processor to the server."""

import asyncio
import json
import random
import re
from collections import defaultdict
from typing import Any, Self


class Connection:
    """One keep-alive HTTP connection to loopback. General clients cost more a request than the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, method: str, path: str, body: object = None, token: str = "") -> tuple[int, Any]:
        """The status and the JSON of the answer."""
        content = b"" if body is None else json.dumps(body).encode()
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(content)}\r\n"
        self._writer.write(f"{head}Authorization: Bearer {token}\r\n\r\n".encode() + content)
        answer = await self._reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", answer)
        return int(answer[9:12]), json.loads(
            await self._reader.readexactly(int(length[1]))
        ) if length else None

    async def ok(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        """The JSON of an answer that must be a 200."""
        status, answer = await self.send(method, path, body, token)
        if status != 200:
            raise RuntimeError(f"{method} answered {status}: {answer}")
        return answer

    def close(self) -> None:
        self._writer.close()


def pick(legal: list[str], rng: random.Random) -> str:
    """A kind of action first, or hundreds of wall moves would crowd out the rest."""
    kinds = defaultdict(list)
    for action in legal:
        kinds[action[:4]].append(action)
    return rng.choice(rng.choice(list(kinds.values())))
