"""A short cut to the busiest route. FastAPI's routing and dependencies cost as much as playing the action."""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from sorrybox.tables.errors import TableError
from sorrybox.web.context import read_bearer, services_of
from sorrybox.web.guard import replaying
from sorrybox.web.refusals import refusal
from sorrybox.web.routes.play import act
from sorrybox.web.schemas import Move

_ACTIONS = re.compile(r"/api/tables/([^/]+)/actions")


class Express:
    """Hands a well-formed action straight to its route. All else, a malformed one too, goes the usual way."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _ACTIONS.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        if found is None:
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        body = await request.body()
        try:
            move = Move.model_validate_json(body)
        except ValidationError:
            await self._app(scope, replaying(body, receive), send)
            return
        try:
            table = await (await services_of(request)).table(found[1])
            response = await act(table, await read_bearer(request), move)
        except TableError as error:
            response = refusal(error)
        await response(scope, receive, send)
