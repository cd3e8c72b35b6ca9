"""The checks that every request passes before a route sees it, and the headers on every answer."""

import asyncio

from pydantic_core import from_json
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sorrybox.support.messages import message
from sorrybox.tables.errors import InvalidError, TableError
from sorrybox.web.addresses import Reach, host_name, is_loopback
from sorrybox.web.limits import Budget, Limits, identify
from sorrybox.web.refusals import ForeignHostError, ForeignOriginError, TooLargeError, TooSlowError, refusal

CLIENT = "sorrybox.client"

POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'"
)
HEADERS = (
    (b"content-security-policy", POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
)


class Guard:
    """Refuses other sites, floods and oversized bodies."""

    def __init__(self, app: ASGIApp, reach: Reach, limits: Limits, requests: Budget) -> None:
        self._app = app
        self._reach = reach
        self._limits = limits
        self._requests = requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or answer it with a refusal."""
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        is_http = scope["type"] == "http"
        if is_http:
            send = _with_headers(send, is_api=scope["path"].startswith("/api/"))
        headers = dict(scope["headers"])
        try:
            self._admit(scope, headers)
            if is_http:
                receive = await self._buffered(scope, headers, receive)
        except TableError as error:
            if is_http:
                await refusal(error)(scope, receive, send)
            else:
                await send({"type": "websocket.close"})  # Before the handshake, this is a 403.
        else:
            await self._app(scope, receive, send)

    def _admit(self, scope: Scope, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = host_name(host)
        arrived_at = scope["server"][0] if scope.get("server") else None
        if name is None or not self._reach.answers_to(name, arrived_at):
            raise ForeignHostError(message("refused.foreign_host"))
        if b"origin" in headers:
            scheme, _, origin = headers[b"origin"].decode("latin-1").lower().partition("://")
            if scheme not in ("http", "https") or origin != host:
                raise ForeignOriginError(message("refused.foreign_origin"))
        address = scope["client"][0] if scope.get("client") else ""
        scope[CLIENT] = identify(address, asks_for_loopback=is_loopback(name))
        self._requests.spend(scope[CLIENT])

    async def _buffered(self, scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> Receive:
        """Read and check the whole body, and return a `receive` that gives it to the route."""
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            return receive
        self._check_size(int(headers.get(b"content-length", 0)))
        body = await self._read(receive)
        if body:
            self._limits.check_values(body.count(b","))
            # Stricter than the route's parser: NaN, half a surrogate pair and deep nesting stop here.
            try:
                from_json(body, allow_inf_nan=False)
            except ValueError as error:
                raise InvalidError(message("refused.not_json", cause=str(error))) from error
            # It is JSON whatever it was labelled; the Origin check is what keeps other sites' forms out.
            others = [header for header in scope["headers"] if header[0] != b"content-type"]
            scope["headers"] = [*others, (b"content-type", b"application/json")]
        return _replaying(body, receive)

    async def _read(self, receive: Receive) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                while (part := await receive())["type"] == "http.request":
                    body += part.get("body", b"")
                    self._check_size(len(body))
                    if not part.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            pass
        raise TooSlowError(message("refused.too_slow"))

    def _check_size(self, size: int) -> None:
        if size > self._limits.body_bytes:
            raise TooLargeError(message("refused.too_large", kilobytes=self._limits.body_bytes // 1024))


def _replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives a body which has already been read."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _with_headers(send: Send, *, is_api: bool) -> Send:
    # The page's files are checked by ETag on each load, so an upgrade shows at once.
    caching = (b"cache-control", b"no-store" if is_api else b"no-cache")

    async def sending(part: Message) -> None:
        if part["type"] == "http.response.start":
            part["headers"] = [*part.get("headers", ()), *HEADERS, caching]
        await send(part)

    return sending
