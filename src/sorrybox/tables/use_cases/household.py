"""Founding and joining a household, its members, and what its devices share."""

from contextlib import suppress
from typing import Annotated, NotRequired

from annotated_types import Ge, Le, MaxLen
from typing_extensions import TypedDict

from sorrybox.tables import holding, tokens
from sorrybox.tables.answers import Invitation
from sorrybox.tables.errors import DamagedError, NotStoredError
from sorrybox.tables.household import at_table, entries, keys, members, scores
from sorrybox.tables.household.members import MEMBERS
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.household.shapes import Entry, Id, Member, Short
from sorrybox.tables.requests import AtTable, Word
from sorrybox.tables.seating import Seating
from sorrybox.tables.service import Caller, Service, use_case

# No household has this id. Its one page lists those that were founded on the server's own machine.
_SERVER, _AT_HOME = "server", "at home"


class Keyed(TypedDict):
    key: Word


class Clocked(Keyed):
    """The device's clock is so many minutes ahead of UTC."""

    minutes_east: Annotated[int, Ge(-1440), Le(1440)]


class HouseholdLook(Clocked):
    """With the `stamp` of the last answer, entries that have not changed since are left out."""

    stamp: NotRequired[Word]


class Household(TypedDict):
    """`token` opens the tables that it holds."""

    token: str
    members: list[Member]
    stamp: str
    entries: list[Entry] | None


class NewKey(Keyed):
    """`key` is the old one, or else the server's home key. The new one has the same first half."""

    new_key: Word


class Recoverable(TypedDict):
    id: str
    names: list[str]


class AtHome(TypedDict):
    households: list[Recoverable]


class AtMember(Keyed):
    member: Id


class MemberWish(AtMember):
    name: str
    face: Short


class Shares(Keyed):
    entries: Annotated[list[Entry], MaxLen(1000)]


class Stamps(TypedDict):
    """A device that knew the entries `before` its own were added knows them `after`."""

    before: str
    after: str


class HeldTokens(Keyed):
    tokens: Annotated[list[Word], MaxLen(5000)]


class Sitting(AtTable, Keyed):
    pass


class Seated(TypedDict):
    members: list[str | None]


@use_case(early=True)
async def found_household(service: Service, caller: Caller, request: Clocked) -> None:
    """Begin a household with a key that the device has made up. Asking again changes nothing."""
    key = request["key"]

    async def found(pages: Pages, server: Pages) -> None:
        if await pages.get(keys.ABOUT):
            await keys.require_key(pages, key)
            return
        caller.spend("new_table")
        pages.put(keys.ABOUT, keys.about(key, request["minutes_east"]))
        if caller.at_home and not caller.is_alone:
            others = [each for each in (await server.get(_AT_HOME, "")).split() if each != pages.household]
            server.put(_AT_HOME, " ".join([pages.household, *others]))

    await service.households.change([keys.household_of(key), _SERVER], found)


@use_case(early=True)
async def household(service: Service, caller: Caller, request: HouseholdLook) -> Household:
    key, clock = request["key"], request["minutes_east"]
    pages = await holding.reading(service, key, MEMBERS, entries.SIZES)

    async def set_clock(pages: Pages) -> None:
        pages.put(keys.ABOUT, keys.about(key, clock))

    if (await pages.get(keys.ABOUT))["minutes_east"] != clock:
        with suppress(NotStoredError):  # A full disk must not hide the household.
            await holding.changing(service, key, set_clock)
    stamp = await entries.stamp(pages)
    return {
        "token": keys.token_of(key),
        "members": await pages.get(MEMBERS, []),
        "stamp": stamp,
        "entries": None if stamp == request.get("stamp") else await entries.everything(pages),
    }


@use_case(early=True)
async def pairing(service: Service, caller: Caller, request: Keyed) -> Invitation:
    """The link by which another device joins."""
    await holding.reading(service, request["key"])
    return caller.invitation(f"family/join/{request['key']}")


@use_case(early=True)
async def household_at_home(service: Service, caller: Caller, request: Keyed) -> AtHome:
    """For the server's home key: the households to which that can give a new key, the newest first."""
    return {"households": await _at_home(service, request["key"])}


@use_case(early=True)
async def replace_key(service: Service, caller: Caller, request: NewKey) -> None:
    """Shut out every device that has the old key, from the household and from the tables that it holds."""
    key, new_key = request["key"], request["new_key"]
    household_id = keys.household_of(new_key)
    is_owner = any(each["id"] == household_id for each in await _at_home(service, key))

    async def swap(pages: Pages) -> None:
        if await keys.opens(pages, new_key):
            return
        if not is_owner:
            await keys.require_key(pages, key)
        await holding.hand_over(service, pages, new_key)
        pages.put(keys.ABOUT, keys.about(new_key, (await pages.get(keys.ABOUT))["minutes_east"]))

    await holding.changing_by_id(service, household_id, swap)


@use_case(early=True)
async def erase_household(service: Service, caller: Caller, request: Keyed) -> None:
    """Forget its members, scores and all that it shares. Its games stay with those who played them."""

    async def erase(pages: Pages) -> None:
        if await pages.get(keys.ABOUT) is None:
            return
        await keys.require_key(pages, request["key"])
        await holding.hand_over(service, pages, None)
        await pages.fetch(
            MEMBERS, entries.SIZES, entries.TOPICS, scores.RESULTS, scores.TOTALS, scores.LATEST
        )
        pages.erase()

    await holding.changing_by_id(service, keys.household_of(request["key"]), erase)


@use_case(early=True)
async def put_member(service: Service, caller: Caller, request: MemberWish) -> None:
    """Add a member under an id that the device has made up, change one, or bring one back."""

    async def put(pages: Pages) -> None:
        before = await pages.get(MEMBERS, [])
        pages.put(MEMBERS, members.put(before, request["member"], request["name"], request["face"]))

    await holding.changing(service, request["key"], put)


@use_case(early=True)
async def remove_member(service: Service, caller: Caller, request: AtMember) -> None:
    async def remove(pages: Pages) -> None:
        pages.put(MEMBERS, members.remove(await pages.get(MEMBERS, []), request["member"]))

    await holding.changing(service, request["key"], remove)


@use_case(early=True)
async def share(service: Service, caller: Caller, request: Shares) -> Stamps:
    async def merge(pages: Pages) -> Stamps:
        before = await entries.stamp(pages)
        await entries.merge(pages, request["entries"])
        return {"before": before, "after": await entries.stamp(pages)}

    return await holding.changing(service, request["key"], merge)


@use_case(early=True)
async def hold_tables(service: Service, caller: Caller, request: HeldTokens) -> None:
    """Hand the household the tables that these tokens open."""
    key = request["key"]
    await holding.reading(service, key)
    rows = await holding.held(service, *map(tokens.digest, request["tokens"]))
    known = {row.id for row in await holding.held(service, holding.digest_of(key))}
    await holding.hold(service, key, [(row.id, row.holder) for row in rows if row.id not in known])


@use_case()
async def sit_as(service: Service, caller: Caller, request: Sitting) -> Seated:
    """Hand the household a table, and give its members the device's seats that bear their names."""
    key, pages = request["key"], await holding.reading(service, request["key"], MEMBERS)
    (table, holder), roster = await service.seated(request), await pages.get(MEMBERS, [])
    if holding.digest_of(key) not in table.keys:
        await holding.hold(service, key, [(table.id, holder)])

    def seat_them(seating: Seating) -> Seating:
        is_over = table.live.state.is_over
        return seating if is_over else at_table.with_members(seating, holder, pages.household, roster)

    await table.rearrange(seat_them)
    return {"members": at_table.members_at(table.seating, pages.household)}


async def _at_home(service: Service, home_key: str) -> list[Recoverable]:
    ids = await service.households.read(_SERVER).get(_AT_HOME, "") if service.is_home_key(home_key) else ""
    found = []
    for pages in map(service.households.read, ids.split()):
        with suppress(DamagedError):
            if await pages.get(keys.ABOUT):
                names = [each["name"] for each in await pages.get(MEMBERS, []) if not each["removed"]]
                found.append(Recoverable(id=pages.household, names=names))
    return found
