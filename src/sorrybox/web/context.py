"""What routes ask for by their parameters' types: the hall, a table, the caller and the caller's seat."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Path, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from sorrybox.tables import tokens
from sorrybox.tables.errors import ForbiddenError, NoTokenError
from sorrybox.tables.hall import Hall
from sorrybox.tables.snapshot import snapshot
from sorrybox.tables.table import Table
from sorrybox.web import limits
from sorrybox.web.addresses import Reach
from sorrybox.web.guard import CLIENT
from sorrybox.web.limits import Budget, Limits, Rate, SocketCount


@dataclass(frozen=True)
class Hosting:
    """What a server is started with."""

    reach: Reach = field(default_factory=Reach)
    limits: Limits = field(default_factory=Limits)
    home_key: str = field(default_factory=tokens.new_token, repr=False)
    # Called with the link of each table made on this machine that has a seat for a friend.
    announce: Callable[[str], None] = lambda _: None


class Services:
    """What a running server's routes share."""

    def __init__(self, hosting: Hosting, hall: Hall, ready: asyncio.Event) -> None:
        self.hosting = hosting
        self.hall = hall
        self.ready = ready
        self.new_tables = Budget(hosting.limits.new_tables, "new games")
        self.sockets = SocketCount(hosting.limits.sockets_per_client)
        self.budgets: dict[str, Budget] = {}

    async def table(self, table_id: str) -> Table:
        """A live table. Until the kernels are compiled, calling one would stall every request."""
        await self.ready.wait()
        return await self.hall.visit(table_id)


async def services_of(connection: HTTPConnection) -> Services:
    """The services of the server that a request came to."""
    services: Services = connection.app.state.services
    return services


async def _ready(connection: HTTPConnection) -> Services:
    services = await services_of(connection)
    await services.ready.wait()
    return services


async def _client(connection: HTTPConnection) -> limits.Client:
    client: limits.Client = connection.scope[CLIENT]
    return client


async def _table(connection: HTTPConnection, table_id: Annotated[str, Path()]) -> Table:
    return await (await services_of(connection)).table(table_id)


read_bearer = HTTPBearer(auto_error=False)

Server = Annotated[Services, Depends(services_of)]
Ready = Annotated[Services, Depends(_ready)]
Client = Annotated[limits.Client, Depends(_client)]
TableAt = Annotated[Table, Depends(_table)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(read_bearer)]


def token_in(bearer: HTTPAuthorizationCredentials | None) -> str:
    """The token that a route can't do without."""
    if bearer is None:
        raise NoTokenError("This needs your seat's token, sent as “Authorization: Bearer TOKEN”.")
    return bearer.credentials


def holder_at(table: Table, bearer: HTTPAuthorizationCredentials | None) -> int:
    """The caller's holder number at a table, or a refusal."""
    holder = table.holder_of(token_in(bearer))
    if holder is None:
        raise ForbiddenError("That token is not for this table.")
    return holder


def budget(per_second: float, burst: int, what: str) -> Any:
    """A route dependency that limits how often each client may ask for `what`, a plural noun."""

    async def spend(services: Server, client: Client) -> None:
        if what not in services.budgets:
            services.budgets[what] = Budget(Rate(per_second, burst), what)
        services.budgets[what].spend(client)

    return Depends(spend)


def shown(table: Table) -> Response:
    """The table as an answer."""
    return Response(snapshot(table), media_type="application/json")
