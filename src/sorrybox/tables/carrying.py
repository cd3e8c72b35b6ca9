"""A game as it leaves in a backup, and what one that arrives in a backup means for the tables here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from sorrybox import bots
from sorrybox.records.dice import Dice, read_seed
from sorrybox.tables import creation, rows, tokens
from sorrybox.tables.by_link import steps_beyond
from sorrybox.tables.household import members
from sorrybox.tables.household.shapes import Member
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.seat_rules import tidy_name
from sorrybox.tables.seating import BY_LINK, HOST, Seat, Seating
from sorrybox.tables.service import Caller
from sorrybox.tables.sizes import small
from sorrybox.tables.store import Stored, identity_of
from sorrybox.tables.table import MOST_STEPS


def leaving(table: Stored, household: str) -> Stored:
    """With no token, nobody of another household, and no seed from which dice could be foreseen."""
    seats = tuple(
        seat if seat.household == household else replace(seat, household=None, member=None)
        for seat in table.seating.seats
    )
    setup = table.setup
    if table.progress.winner is None:
        setup = replace(setup, seed=tokens.digest(f"carried {setup.seed}").hex(), checkable=False)
    return replace(table, setup=setup, seating=replace(table.seating, seats=seats), keys={})


def arriving(
    head: str, actions: Sequence[str], caller: Caller, household: str, roster: Sequence[Member]
) -> tuple[LiveGame, Stored]:
    """Every person's seat becomes the restorer's. Raises ValueError unless the texts make a game."""

    def own(seat: Seat) -> Seat:
        if seat.bot not in (None, *bots.NAMES) or not 0 <= seat.wins < 2**31:
            raise ValueError("no such bot, or no such score")
        member = members.find(roster, seat.member)
        return replace(
            seat,
            given_name=tidy_name(seat.given_name),
            holder=seat.holder if seat.holder in (None, BY_LINK) else HOST,
            household=household if member else None,
            member=member["id"] if member else None,
        )

    with rows.as_damage():
        saved = rows.table_in("", head)
        caller.check_types(saved.setup)
        caller.check_types(saved.seating)
        small({"setup": vars(saved.setup), "links": [saved.seating.rematch, saved.seating.linked]}, "head")
        read_seed(saved.setup.seed)
        if len(actions) > MOST_STEPS + 1 or not 0 <= (saved.updated or 0) < 2**35:
            raise ValueError("beyond what a table holds")
        live = saved.setup.start().extended(actions)
        seating = replace(saved.seating, seats=tuple(map(own, saved.seating.seats)))
    if tuple(seat.color for seat in seating.seats) != tuple(live.game.colors):
        raise ValueError("its seats are not the game's")
    if not (caller.is_alone or live.state.is_over):  # Whoever has the file could foresee the rolls.
        live = replace(live, dice=Dice(checkable=not actions))
    table = creation.as_stored("", live, seating, {}, caller.at_home)
    return live, replace(table, updated=saved.updated)


def agree(one: Stored, other: Stored) -> bool:
    """Whether they are one game, of which one has perhaps more steps."""
    steps = zip(one.steps, other.steps, strict=False)
    unseeded = [replace(each.setup, seed="", checkable=False) for each in (one, other)]
    return unseeded[0] == unseeded[1] and all(mine.action == theirs.action for mine, theirs in steps)


def moved_on(
    table_id: str, saved: LiveGame, live: LiveGame, seating: Seating
) -> tuple[LiveGame, Seating] | None:
    """The table with a backup's further steps, unless it has gone another way or as far meanwhile."""
    if not (added := steps_beyond(live, saved.steps)):
        return None
    live = replace(live, steps=(*live.steps, *added))
    if saved.dice == live.dice:
        return live, seating
    return live.on_trust(), replace(seating, linked=identity_of(table_id, seating))


def places_for(saved: Stored) -> Iterator[Stored]:
    """The game under its own id, then under each that a further copy may have.

    Copies lead back to the original's id, so a file that goes to and fro finds them all and breeds no more.
    One that is still to be won keeps the game's identity, and so its one result.
    """
    yield saved
    if saved.progress.winner is None:
        saved = replace(saved, seating=replace(saved.seating, linked=identity_of(saved.id, saved.seating)))
    for copy in count(1):
        yield replace(saved, id=f"{int(saved.id, 16) ^ copy:032x}")
