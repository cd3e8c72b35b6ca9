"""What the service is told of whoever asks over the network: their limits, and how others can reach them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import segno
from fastapi.requests import HTTPConnection
from pydantic import TypeAdapter

from sorrybox.support.messages import message
from sorrybox.tables import tokens
from sorrybox.tables.answers import Invitation, Link, PageAddress
from sorrybox.tables.errors import TooManyError
from sorrybox.tables.service import Caller, Service
from sorrybox.tables.switch import Switch
from sorrybox.tables.table import Table
from sorrybox.web.addresses import Reach, is_loopback
from sorrybox.web.guard import CLIENT
from sorrybox.web.limits import CALL_RATES, Budget, Client, Limits, SocketCount

# At a crowded table, this many more sockets may come in with a seat's token.
PLAYERS_RESERVE = 16

_adapter: Callable[[type], TypeAdapter[object]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Hosting:
    """What a server is started with."""

    reach: Reach = field(default_factory=Reach)
    limits: Limits = field(default_factory=Limits)
    home_key: str = field(default_factory=tokens.new_token, repr=False)
    # Called with the link of each table made on this machine that has a seat for a friend.
    announce: Callable[[str], None] = lambda _: None
    # Called when the home network has been let in or shut out.
    switched: Callable[[Reach], None] = lambda _: None


class Door:
    """What all clients have used up."""

    def __init__(self, hosting: Hosting) -> None:
        self.hosting, limits = hosting, hosting.limits
        self.requests, self.sockets = Budget(limits.requests), SocketCount(limits.sockets_per_client)
        self.switch: Switch | None = None  # A server on loopback sets it.
        self.budgets = {"new_table": Budget(limits.new_tables, "refused.too_many_games")}
        for calls, rate in CALL_RATES.items():
            self.budgets |= dict.fromkeys(calls, Budget(rate))


class WebCaller(Caller):
    client: Client
    is_alone = False

    def __init__(self, connection: HTTPConnection) -> None:
        self.service: Service = connection.app.state.service
        self.door: Door = connection.app.state.door
        self.client, self._connection = connection.scope[CLIENT], connection
        self.limits, self._reach = self.door.hosting.limits, self.door.hosting.reach
        self.at_home = self.client.at_home
        self.switch = self.door.switch if self.at_home else None

    def spend(self, what: str) -> None:
        if budget := self.door.budgets.get(what):
            budget.spend(self.client)

    def check_room(self, table: Table, holder: int | None) -> None:
        reserve = PLAYERS_RESERVE if table.seating.seats_of(holder) else 0
        if len(table.audience) >= self.limits.sockets_per_table + reserve:
            raise TooManyError(message("refused.too_many_watchers"))

    def page_address(self) -> PageAddress:
        pages, reachable = self._pages()
        return {"url": pages[0], "reachable": reachable}

    def check_types(self, value: object) -> None:
        adapter = _adapter(type(value))
        adapter.validate_json(adapter.dump_json(value, warnings=False), strict=True)

    def invitation(self, route: str) -> Invitation:
        pages, reachable = self._pages()
        return {"links": [_with_qr_code(_link(page, route)) for page in pages], "reachable": reachable}

    def announce(self, table_id: str) -> None:
        if self.at_home:
            for page in self._reach.shared_urls()[:1]:
                self.door.hosting.announce(_link(page, f"table/{table_id}"))

    def _pages(self) -> tuple[list[str], bool]:
        """The page's addresses, best first, and whether the best works on another device."""
        url = self._connection.url
        asked = f"{url.scheme.replace('ws', 'http')}://{url.netloc}/"
        if not is_loopback(url.hostname or ""):
            return [asked], True  # It worked for the asker, who is told nothing of other interfaces.
        shared = self._reach.shared_urls()
        return shared or [asked], bool(shared)


def _link(page: str, route: str) -> str:
    """The secret is in the fragment, which browsers keep out of requests and Referer headers."""
    return f"{page}#/{route}"


def _with_qr_code(url: str) -> Link:
    """Always dark on light, so that cameras read it in dark mode too."""
    code = segno.make_qr(url, error="m")
    return {
        "url": url,
        "qr_code": code.svg_data_uri(scale=8, border=4, dark="#000", light="#fff", omitsize=True),
    }
