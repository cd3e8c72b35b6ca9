"""Before and after a game: what can be played, new tables, a device's own tables, and deletion."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from sorrybox import bots
from sorrybox.games import colors
from sorrybox.games.registry import GAMES, make_game, require_winnable
from sorrybox.support.files import MAX_BYTES
from sorrybox.support.messages import message
from sorrybox.tables import creation, seat_rules, tokens
from sorrybox.tables.answers import Created, Defaults, Imported, MyTables, Summary
from sorrybox.tables.errors import DamagedError, ForbiddenError, InvalidError, NotFoundError, NotStoredError
from sorrybox.tables.household.at_table import series
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.requests import AtTable, Import, NewTable, Nothing, Rematch, Tokens
from sorrybox.tables.seat_rules import NAME_LENGTH
from sorrybox.tables.seating import HOST, Seating
from sorrybox.tables.service import Caller, Service, token_in, use_case
from sorrybox.tables.store import Deletion, Listed, Rekeying, Stored
from sorrybox.tables.table import Table

MOST_LISTED = 500


@use_case(early=True)
async def defaults(service: Service, caller: Caller, request: Nothing) -> Defaults:
    return await service.workers.run("quick", usual_choices)


@use_case()
async def create(service: Service, caller: Caller, request: NewTable) -> Created:
    table = await found_table(service, caller, request["token"], *creation.from_wish(request))
    if table.seating.has_open_seat:
        caller.announce(table.id)
    return {"id": table.id}


@use_case(abandonable=True)
async def import_record(service: Service, caller: Caller, request: Import) -> Imported:
    """A table where a record leaves off, to step through or to play on."""
    is_wanted = True
    try:
        read = partial(creation.from_file, request, lambda: is_wanted)
        live, seating, warnings = await service.workers.slowly(caller.client, read)
    finally:
        is_wanted = False
    seating = replace(seating, is_imported=True)
    table = await found_table(service, caller, request["token"], live, seating)
    return {"id": table.id, "status": table.seating.status(table.live.state.winner), "warnings": warnings}


@use_case()
async def rematch(service: Service, caller: Caller, request: Rematch) -> Created:
    """The next game for the same people, whose tokens work there too. Whoever is here plays it in person."""
    table, holder = await service.seated(request)
    leftover = request.get("maze") == "leftover"

    def sequel() -> Stored:
        if leftover and "maze" not in table.setup.options:
            raise InvalidError(message("refused.no_leftover"))
        live = table.live.rematch(leftover=leftover)
        require_winnable(live.game)
        caller.spend("new_table")
        wins = series(table.seating, table.live.state.winner)
        seating = seat_rules.for_rematch(table.seating, {holder, *table.audience.present}, wins)
        return creation.as_stored(tokens.new_table_id(), live, seating, table.keys, table.at_home)

    following = await service.table(await table.rematch(holder, sequel))
    if (there := following.holder_of(request.get("token"))) is not None:
        await following.rearrange(lambda seating: seat_rules.without_stand_ins(seating, {there}))
    return {"id": following.id}


@use_case(early=True)
async def my_tables(service: Service, caller: Caller, request: Tokens) -> MyTables:
    """The tables that these tokens open, newest first. There is no list of all tables."""
    held = {tokens.digest(token): token for token in request["tokens"]}
    if service.is_home_key(request.get("home_key", "")):
        token = tokens.new_token()
        digest = tokens.digest(token)
        with suppress(NotStoredError):  # A full disk must not hide the tables that the device does know.
            for table_id in await service.store.admit_at_home(digest, set(held)):
                await service.tables.rekey(Rekeying(table_id, {digest: HOST}))
        held[digest] = token
    rows = await service.store.listed(list(held), MOST_LISTED)
    return {"tables": [_summary(row, held[row.digest]) for row in rows]}


@use_case()
async def delete(service: Service, caller: Caller, request: AtTable) -> None:
    """Delete a table for its creator, even a damaged one. One that is gone already stays gone."""
    table_id, token = request["table"], token_in(request)
    if not (keys := await service.store.keys(table_id)):
        return
    if keys.get(tokens.digest(token)) != HOST:
        raise ForbiddenError(message("refused.not_the_creator"))
    try:
        await (await service.table(table_id)).delete()
    except DamagedError:
        await service.store.save(Deletion(table_id))
    except NotFoundError:
        return  # Another tab was quicker.
    # One that isn't open finds out when it is next loaded.
    for earlier in service.tables:
        if earlier.seating.rematch == table_id:
            with suppress(NotFoundError):
                await earlier.rearrange(lambda seating: replace(seating, rematch=None))


async def found_table(
    service: Service, caller: Caller, token: str, live: LiveGame, seating: Seating
) -> Table:
    caller.spend("new_table")
    keys = {tokens.digest(token): HOST}
    stored = creation.as_stored(tokens.table_id_for(token), live, seating, keys, caller.at_home)
    return await service.tables.visit(stored.id, new=(stored, live))


@cache
def usual_choices() -> Defaults:
    usual = {str(count): list(colors.seating(count, None)) for count in creation.SEAT_COUNTS}
    games: Any = {name: {"options": make_game(name, {}).options(), "colors": usual} for name in GAMES}
    return {"games": games, "bots": list(bots.NAMES), "name_length": NAME_LENGTH, "file_bytes": MAX_BYTES}


def _summary(row: Listed, token: str) -> Summary:
    seats = row.seating.seats if row.seating else ()
    status = row.seating.status(row.winner) if row.seating else "damaged"
    to_play = seats[row.player] if status == "playing" and row.player is not None else None
    return {
        "id": row.id,
        "token": token,
        "host": row.holder == HOST,
        "game": row.game,
        "status": status,
        "seats": [{"name": seat.name, "color": seat.color, "kind": seat.kind} for seat in seats],
        "player": row.player,
        "your_turn": to_play is not None and to_play.holder == row.holder and to_play.bot is None,
        "elsewhere": [number for number, seat in enumerate(seats) if seat.holder not in (None, row.holder)],
        "winner": row.winner,
        "turn": row.turn,
        "updated": row.updated,
        "is_copy": bool(row.seating and row.seating.is_copy),
    }
