"""A table on a server, as a client of the public routes sees it."""

import json
import re
import urllib.request
from collections.abc import Generator
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import quoted

_PATIENCE = 120  # seconds: a server that has just started may be compiling
_LINK = re.compile(r"(?P<server>https?://[^#?\s]+?)/?(?:\?[^#]*)?#/table/(?P<id>[\w-]+)/?(?:\?.*)?", re.ASCII)
_GONE = (4404, 4410)


class UnreachableError(Exception):
    """The server is away or busy, so the same may work later."""


class RefusedError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


@dataclass(frozen=True)
class RemoteTable:
    server: str
    id: str

    @classmethod
    def at(cls, link: str) -> "RemoteTable":
        found = _LINK.fullmatch(link.strip())
        try:
            if found and (address := urlsplit(found["server"])).hostname and address.port != 0:
                return cls(found["server"], found["id"])
        except ValueError:
            pass
        example = "http://HOST:8642/#/table/ID"
        raise InputError(message("terminal.join.not_a_link", given=quoted(link), example=example))

    def join(self, token: str, name: str) -> int:
        """The token's seat. It takes an open one only if it has none."""
        try:
            return int(json.loads(self._ask("/join", {"token": token, "name": name}))["seat"])
        except (ValueError, LookupError, TypeError) as cause:
            raise InputError(message("terminal.join.not_ours", server=self.server)) from cause

    def record(self) -> bytes:
        return self._ask("/record")

    def act(self, token: str, version: int, action: str) -> None:
        self._ask("/actions", {"version": version, "action": action}, token)

    def follow(self, token: str) -> Generator[dict[str, Any], None, None]:
        """The table as it is, and after each change. Meanwhile the token's seat shows a present bot."""
        try:
            with connect(f"ws{self._address.removeprefix('http')}/live", open_timeout=_PATIENCE) as socket:
                socket.send(json.dumps({"type": "hello", "token": token, "bot": True}))
                while True:
                    yield json.loads(socket.recv())
        except (WebSocketException, OSError) as cause:
            if isinstance(cause, ConnectionClosed) and cause.rcvd and cause.rcvd.code in _GONE:
                raise InputError(message("terminal.join.gone")) from cause
            raise UnreachableError(str(cause)) from cause

    @property
    def _address(self) -> str:
        return f"{self.server}/api/tables/{self.id}"

    def _ask(self, route: str, body: object = None, token: str = "") -> bytes:
        content = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._address + route, content, {"Content-Type": "application/json"})
        if token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        try:
            with urllib.request.urlopen(request, timeout=_PATIENCE) as answer:
                return bytes(answer.read())
        except HTTPError as error:
            with error:
                raise self._refusal(error) from error
        except (OSError, HTTPException) as cause:
            raise UnreachableError(str(getattr(cause, "reason", cause))) from cause

    def _refusal(self, error: HTTPError) -> Exception:
        if error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return UnreachableError(str(error))
        try:
            refusal = json.load(error)
            return RefusedError(refusal["error"], refusal["detail"])
        except (ValueError, LookupError, TypeError, OSError, HTTPException):
            return InputError(message("terminal.join.not_ours", server=self.server))
