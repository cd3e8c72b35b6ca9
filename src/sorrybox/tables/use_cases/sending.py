"""Taking turns by link: making one, opening one, and which seats are played that way."""

from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from sorrybox.records import link
from sorrybox.support.messages import message
from sorrybox.tables import by_link, seat_rules, tokens
from sorrybox.tables.answers import Arrival, GameLink, LinkReach, OpenedLink
from sorrybox.tables.errors import DamagedError, ForbiddenError, NotFoundError
from sorrybox.tables.requests import AtTable, OpenLink, SeatByLink, SendGame
from sorrybox.tables.seating import BY_LINK, HOST
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.store import identity_of
from sorrybox.tables.table import Table
from sorrybox.tables.use_cases.lobby import found_table

MOST_SEARCHED = 5000
_HOME_NAMES = (".local", ".lan", ".home", ".internal", ".home.arpa")


@use_case(abandonable=True)
async def game_link(service: Service, caller: Caller, request: SendGame) -> GameLink:
    sent = by_link.leaving(await _own_table(service, request))
    code = await service.workers.slowly(caller.client, partial(link.write, sent))
    return link_to(link.ROUTE + code, request["page"], caller)


def link_to(route: str, page: str, caller: Caller) -> GameLink:
    # The address that the page was opened at is the best there is, path and all, unless it is loopback.
    if (shared := caller.page_address()["url"]) and _reach(page) == "device":
        page = shared
    return {"url": page + route, "reach": _reach(page)}


@use_case()
async def open_link(service: Service, caller: Caller, request: OpenLink) -> OpenedLink:
    """Move the asker's own table of that game on, or else make one. No other table is looked at."""
    sent = await service.workers.slowly(caller.client, partial(link.read, request["link"]))
    own = await _tables_of(service, sent.identity, [request["token"], *request["tokens"]])
    for table, token in own:
        added = await table.move_on(partial(by_link.moved_on, sent))
        # Asked afterwards, as another tab may have opened the same link while this one waited its turn.
        if by_link.has_played(table.live, sent):
            seen = len(sent.steps) - added if added else len(table.live.steps)
            return _opened(table, token, _arrival(table, sent, added), seen)
    live, seating = by_link.arriving(sent, request.get("settings", {}))
    table = await found_table(service, caller, request["token"], live, seating)
    mine = [n for n, seat in enumerate(by_link.movers(sent.steps, seating), 1) if seat.holder == HOST]
    return _opened(table, request["token"], "copy" if own else "new", max(mine, default=0))


@use_case()
async def play_by_link(service: Service, caller: Caller, request: SeatByLink) -> None:
    """Give one of the creator's seats to a friend who plays by link, or take such a seat."""
    table = await _own_table(service, request)
    await table.rearrange(lambda seating: seat_rules.by_link(seating, request["seat"], request["by_link"]))


async def _own_table(service: Service, request: AtTable) -> Table:
    table, holder = await service.seated(request)
    if holder != HOST:
        raise ForbiddenError(message("link.not_the_creator"))
    return table


async def _tables_of(service: Service, identity: str, held: list[str]) -> list[tuple[Table, str]]:
    """A game's tables that these tokens created, newest first. There are several once it has forked."""
    by_digest, found = {tokens.digest(token): token for token in held}, []
    for row in await service.store.listed(list(by_digest), MOST_SEARCHED):
        if row.holder == HOST and row.seating and identity_of(row.id, row.seating) == identity:
            with suppress(DamagedError, NotFoundError):
                found.append((await service.table(row.id), by_digest[row.digest]))
    return found


def _arrival(table: Table, sent: link.SentGame, added: int) -> Arrival:
    if not added:
        return "same" if len(table.live.steps) == len(sent.steps) else "older"
    holders = {seat.holder for seat in by_link.movers(sent.steps[-added:], table.seating)}
    return "moved_mine" if HOST in holders and table.seating.seats_of(BY_LINK) else "moved"


def _opened(table: Table, token: str, arrival: Arrival, seen: int) -> OpenedLink:
    names = [table.seating.seats[number].name for number in table.seating.seats_of(HOST)]
    return {"id": table.id, "token": token, "arrival": arrival, "seen": seen, "names": names}


def _reach(page: str) -> LinkReach:
    """From where an address can be opened, as far as its name tells."""
    host = urlsplit(page).hostname or "localhost"
    try:
        address = ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return "device"
        return "home" if "." not in host or host.endswith(_HOME_NAMES) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "device"
    return "anywhere" if address.is_global else "home"
