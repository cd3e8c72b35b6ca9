"""A household at a table: which seats are its members', and the result that a win brings it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.tables.errors import ConflictError, DamagedError
from sorrybox.tables.household import entries, keys, members, scores
from sorrybox.tables.household.pages import Households, Pages
from sorrybox.tables.household.shapes import Entrant, Member
from sorrybox.tables.seating import Seat, Seating
from sorrybox.tables.store import Setup, Write, identity_of


def with_members(seating: Seating, holder: int, household: str, roster: Sequence[Member]) -> Seating:
    """A device's seat that is a member's follows their name. Any other goes to the member of its name."""
    for number in seating.seats_of(holder):
        seat, seated = seating.seats[number], members_at(seating, household)
        if member := members.find(roster, seated[number]):
            if member["name"].lower() != seat.given_name.lower():
                seat = replace(seat, given_name=member["name"])
        elif (member := members.named(roster, seat.given_name)) and member["id"] not in seated:
            seat = replace(seat, household=household, member=member["id"])
        seating = seating.with_seat(number, seat)
    return seating


def members_at(seating: Seating, household: str) -> list[str | None]:
    return [seat.member if seat.household == household else None for seat in seating.seats]


def series(seating: Seating, winner: int | None) -> list[int]:
    """Each seat's wins in a run of rematches, up to and with this game."""
    counted = winner if _counts(seating) else None
    return [seat.wins + (number == counted) for number, seat in enumerate(seating.seats)]


def is_evened(setup: Setup, seating: Seating, house_rules: Mapping[str, Any] = {}) -> bool:
    """Whether a game has a head start, help for single seats, or dice or Claw odds of its own."""
    helped = seating.settings.get("hints_for") or seating.settings.get("slow_claw_for")
    dice = read_dice(setup.options).items()
    has_own_dice = any(faces not in (USUAL_DICE[die], house_rules.get(die)) for die, faces in dice)
    return bool(setup.position or helped or has_own_dice)


async def save_win(
    households: Households, table_id: str, setup: Setup, seating: Seating, winner: int, writes: list[Write]
) -> None:
    """Store the winning step, and in the same go its result for each household that has a seat."""
    result = scores.result_id(identity_of(table_id, seating))

    async def score(*seated: Pages) -> None:
        for pages in seated:
            # A household that is gone, full or damaged must not stop the game.
            with suppress(ConflictError, DamagedError):
                await pages.fetch(
                    keys.ABOUT, members.MEMBERS, entries.HOUSE_RULES, *scores.pages_for([result])
                )
                roster = await pages.get(members.MEMBERS, [])
                seats = [_entrant(seat, pages.household, roster) for seat in seating.seats]
                if any("member" in seat for seat in seats):
                    evened = is_evened(setup, seating, await entries.house_rules(pages))
                    await scores.add_now(pages, result, setup.game, seats, winner, evened=evened)

    playing = {seat.household for seat in seating.seats if seat.household and _counts(seating)}
    await households.change(list(playing), score, also=writes)


def _counts(seating: Seating) -> bool:
    return not (seating.is_copy or seating.is_imported)


def _entrant(seat: Seat, household: str, roster: Sequence[Member]) -> Entrant:
    if seat.member and seat.household == household and members.find(roster, seat.member):
        return {"member": seat.member}
    return {"bot": seat.own_bot} if seat.own_bot else {"name": seat.given_name}
