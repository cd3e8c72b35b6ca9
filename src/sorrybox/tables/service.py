"""The one service behind every door: what its use cases share, and how one is declared."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from functools import wraps
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sorrybox.support.messages import message
from sorrybox.tables import tokens, warmup
from sorrybox.tables.answers import Invitation, PageAddress
from sorrybox.tables.errors import ConflictError, ForbiddenError, NoTokenError, refusal_for
from sorrybox.tables.household.pages import Households
from sorrybox.tables.open_tables import OpenTables
from sorrybox.tables.requests import AtTable
from sorrybox.tables.store import Store
from sorrybox.tables.switch import Switch
from sorrybox.tables.table import Table
from sorrybox.tables.workers import Workers
from sorrybox.workshop.tasks import Tasks

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class Caller:
    """What a door knows of whoever asks. This one has the service to itself, with no network."""

    client: Hashable = None
    at_home = True
    switch: Switch | None = None  # for the home network, if the caller is on the server's own machine
    is_alone = True  # Every table is its own, and no dice need be kept secret from it.

    def spend(self, what: str) -> None:
        """Count a use case or a `new_table` against the caller's limits, or raise TooManyError."""

    def check_room(self, table: Table, holder: int | None) -> None:
        """Raise TooManyError if the table has listeners enough."""

    def page_address(self) -> PageAddress:
        return {"url": "", "reachable": False}

    def check_types(self, value: object) -> None:
        """Raise ValueError unless a dataclass that was read from a file holds what its annotations say."""

    def invitation(self, route: str) -> Invitation:
        """Links to one of the page's screens, such as `table/ID`."""
        raise ConflictError(message("refused.needs_server"))

    def announce(self, table_id: str) -> None:
        """The caller has made a table with a seat for a friend."""


class Service:
    """It is handed its store and its workers, and closes them. `home_key` finds the owner's own tables."""

    def __init__(self, store: Store, workers: Workers, home_key: str | None = None) -> None:
        self.store, self.workers, self.home_key = store, workers, home_key or tokens.new_token()
        self.households = Households(store)
        self.tables, self.workshop = OpenTables(store, workers, self.households), Tasks()
        # Clear while the rules compile, as calling one would stall every request.
        self.ready = asyncio.Event()
        self.ready.set()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background, at most until the service closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def warm_up(self) -> None:
        """Compile the rules first; then the bots, which think in the background and so can wait."""

        async def rehearse() -> None:
            try:
                rehearsals = await self.workers.run("slow", warmup.rehearse_rules)
            finally:
                self.ready.set()
            await self.workers.finish(self, warmup.rehearse_bots(rehearsals))

        self.ready.clear()
        self.start(rehearse())

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.tables.close()
        await self.store.close()
        self.workers.close()

    def is_home_key(self, key: str) -> bool:
        return secrets.compare_digest(tokens.digest(key), tokens.digest(self.home_key))

    async def table(self, table_id: str) -> Table:
        if not self.ready.is_set():
            await self.ready.wait()
        return await self.tables.visit(table_id)

    async def seated(self, request: AtTable) -> tuple[Table, int]:
        """The table of a request that needs a token, and that token's holder."""
        table = await self.table(request["table"])
        holder = table.holder_of(token_in(request))
        if holder is None:
            raise ForbiddenError(message("refused.wrong_token"))
        return table, holder


def token_in(request: AtTable) -> str:
    if not (token := request.get("token")):
        raise NoTokenError(message("refused.no_token"))
    return token


Handler: TypeAlias = Callable[[Service, Caller, Request], Awaitable[Answer]]


class UseCase(NamedTuple):
    run: Handler[Any, Any]
    is_abandonable: bool


USE_CASES: dict[str, UseCase] = {}


def use_case(
    *, early: bool = False, abandonable: bool = False
) -> Callable[[Handler[Request, Answer]], Handler[Request, Answer]]:
    """Declare a call under its function's name, with the request and answer of its annotations.

    An `early` one is answered while the rules compile. An `abandonable` one stops when nobody waits for it;
    any other is seen through, since a change that is half stored must not be dropped.
    """

    def declare(function: Handler[Request, Answer]) -> Handler[Request, Answer]:
        @wraps(function)
        async def run(service: Service, caller: Caller, request: Request) -> Answer:
            caller.spend(function.__name__)
            if not (early or service.ready.is_set()):
                await service.ready.wait()
            try:
                return await function(service, caller, request)
            except ValueError as error:
                raise refusal_for(error) from error

        USE_CASES[function.__name__] = UseCase(run, abandonable)
        return run

    return declare
