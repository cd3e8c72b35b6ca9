"""A household's file, a part at a time. The page puts the file together, and takes it apart."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Annotated, Literal, TypeAlias

from annotated_types import MaxLen
from typing_extensions import TypedDict

from sorrybox import bots
from sorrybox.support.files import MAX_BYTES
from sorrybox.tables import carrying, holding, rows
from sorrybox.tables.errors import DamagedError, InvalidError, NotFoundError
from sorrybox.tables.household import entries, keys, members, scores
from sorrybox.tables.household.members import MEMBERS, MOST_EVER
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.household.shapes import Entrant, Entry, Id, Member, Result
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.seating import BY_LINK, HOST
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.store import Stored
from sorrybox.tables.use_cases.household import Keyed

GAMES_AT_ONCE = 100
COPIES_SOUGHT = 4
STEPS_AT_ONCE = 50_000


class BackupIndex(TypedDict):
    """The household's tables, and its folders of results."""

    tables: list[str]
    folders: list[str]


class ResultFolder(Keyed):
    folder: Annotated[str, MaxLen(20)]


class Results(TypedDict):
    results: list[Result]


class TableIds(Keyed):
    tables: Annotated[list[Id], MaxLen(GAMES_AT_ONCE)]


class Row(TypedDict):
    id: str
    head: str
    steps: str


class BackupGames(TypedDict):
    """For the first few tables that were asked for, of which `done` says how many."""

    rows: list[Row]
    done: int


class SavedHousehold(Keyed, total=False):
    members: Annotated[list[Member], MaxLen(MOST_EVER)]
    results: Annotated[list[Result], MaxLen(1000)]
    entries: Annotated[list[Entry], MaxLen(1000)]


class AddedResults(TypedDict):
    results: int


class SavedGame(TypedDict):
    """`actions` has one on each line."""

    id: Id
    head: Annotated[str, MaxLen(40_000)]
    actions: Annotated[str, MaxLen(MAX_BYTES)]


class SavedGames(Keyed):
    games: Annotated[list[SavedGame], MaxLen(GAMES_AT_ONCE)]


Fate: TypeAlias = Literal["restored", "held", "unreadable"]


class Fates(TypedDict):
    fates: list[Fate]


@use_case(early=True)
async def backup_index(service: Service, caller: Caller, request: Keyed) -> BackupIndex:
    await holding.reading(service, request["key"])
    listed = await holding.held(service, holding.digest_of(request["key"]))
    return {"tables": [row.id for row in listed], "folders": list(scores.FOLDERS)}


@use_case(early=True)
async def backup_results(service: Service, caller: Caller, request: ResultFolder) -> Results:
    pages = await holding.reading(service, request["key"])
    return {"results": list((await pages.under(f"{scores.RESULTS}{request['folder']}/")).values())}


@use_case(early=True, abandonable=True)
async def backup_games(service: Service, caller: Caller, request: TableIds) -> BackupGames:
    """A table that is gone, damaged or not the household's is passed over."""
    pages, digest = await holding.reading(service, request["key"]), holding.digest_of(request["key"])
    games, steps = BackupGames(rows=[], done=0), 0
    for table_id in request["tables"]:
        if steps > STEPS_AT_ONCE:
            break
        games["done"] += 1
        with suppress(ValueError, DamagedError):
            if (table := await service.store.read(table_id)) and digest in table.keys:
                table, steps = carrying.leaving(table, pages.household), steps + len(table.steps)
                row = Row(id=table_id, head=rows.head_of(table), steps=rows.compact(table.steps))
                games["rows"].append(row)
    return games


@use_case(early=True)
async def restore_household(service: Service, caller: Caller, request: SavedHousehold) -> AddedResults:
    """Add a part of a file. Its members come first, as the rest points to them by their ids in the file."""

    async def merge(pages: Pages) -> int:
        roster = members.merge(await pages.get(MEMBERS, []), request.get("members", []))
        pages.put(MEMBERS, roster or None)
        await entries.merge(pages, [_own_entry(entry, roster) for entry in request.get("entries", [])])
        return await scores.add(pages, [_own_result(result, roster) for result in request.get("results", [])])

    return {"results": await holding.changing(service, request["key"], merge)}


@use_case()
async def restore_games(service: Service, caller: Caller, request: SavedGames) -> Fates:
    """Add a file's games, or move them on. One that went on differently here and there is kept twice."""
    pages = await holding.reading(service, request["key"], MEMBERS)
    roster, fates = await pages.get(MEMBERS, []), list[Fate]()
    caller.spend("new_table")
    for game in request["games"]:
        actions = game["actions"].splitlines()
        read = partial(carrying.arriving, game["head"], actions, caller, pages.household, roster)
        try:
            live, saved = await service.workers.slowly(caller.client, read)
        except (ValueError, InvalidError):
            fates.append("unreadable")
            continue
        saved = replace(saved, id=keys.require_id(game["id"]), keys={holding.digest_of(request["key"]): HOST})
        # Tables that are here come first: the same game may be one of them, under a copy's id.
        nearest = islice(carrying.places_for(saved), COPIES_SOUGHT)
        taken = [place for place in nearest if await service.store.keys(place.id)]
        for place in chain(taken, carrying.places_for(saved)):
            if fate := await _restore(service, caller, live, place):
                fates.append(fate)
                break
    return {"fates": fates}


async def _restore(service: Service, caller: Caller, live: LiveGame, saved: Stored) -> Fate | None:
    """None if the id is another game's."""
    try:
        here = await service.store.read(saved.id)
    except ValueError:
        return None
    if here is None:
        await service.store.save(saved)
        await service.tables.catch_up(saved.id)  # It may be remembered as deleted.
        return "restored"
    holder = HOST if caller.is_alone else here.keys.get(next(iter(saved.keys)))
    if holder is None or not carrying.agree(here, saved):
        return None
    if len(saved.steps) <= len(here.steps):
        return "held"
    if holder != HOST or any(seat.holder not in (None, HOST, BY_LINK) for seat in here.seating.seats):
        return None  # A file must not move for a guest.
    with suppress(DamagedError, NotFoundError):
        if await (await service.table(saved.id)).move_on(partial(carrying.moved_on, saved.id, live)):
            return "restored"
    return None


def _own_entry(entry: Entry, roster: list[Member]) -> Entry:
    player, dot, topic = entry["topic"].partition(".")
    member = members.find(roster, player)
    return {**entry, "topic": member["id"] + dot + topic} if member else entry


def _own_result(result: Result, roster: list[Member]) -> Result:
    def own(seat: Entrant) -> Entrant:
        """A member or a bot that is unknown here counts as a visitor."""
        if member := members.find(roster, seat.get("member")):
            return {"member": member["id"]}
        is_known_bot = seat.keys() == {"bot"} and seat["bot"] in bots.NAMES
        return seat if is_known_bot else {"name": seat.get("name", "")}

    return {**result, "seats": list(map(own, result["seats"]))}
