"""A table's game as it leaves in a link, and what a link that arrives means for a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from sorrybox.records.dice import Dice
from sorrybox.records.link import Player, SentGame
from sorrybox.records.steps import Step
from sorrybox.support.messages import message
from sorrybox.tables import creation
from sorrybox.tables.errors import ConflictError
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.requests import SeatWish, SettingsChange, SettingsWish
from sorrybox.tables.seat_rules import tidy_name
from sorrybox.tables.seating import BY_LINK, HOST, Seat, Seating
from sorrybox.tables.store import identity_of
from sorrybox.tables.table import Table


def leaving(table: Table) -> SentGame:
    """Only once play here has stopped, or two devices would both play on, and the game would fork."""
    live, seating = table.live, table.seating
    friends, player = seating.seats_of(BY_LINK), live.state.player
    if friends and player is not None and player not in friends:
        raise ConflictError(message("link.not_yet", name=seating.seats[player].name))
    players = tuple(Player(_kind(seat), seat.given_name) for seat in seating.seats)
    identity = identity_of(table.id, seating)
    return SentGame(identity, live.game, players, seating.settings["claw"], live.steps, live.start)


def arriving(sent: SentGame, settings: SettingsChange) -> tuple[LiveGame, Seating]:
    """The reader takes the seat that the link was sent to; if it was sent to none, every person's."""
    live = LiveGame(sent.game, Dice(checkable=False), sent.steps, start=sent.start)
    wishes = [SeatWish(kind=kind, name=name) for kind, name in sent.players]
    if friends := [number for number, player in enumerate(sent.players) if player.kind == "link"]:
        own = live.state.player if live.state.player in friends else friends[0]
        for number, wish in enumerate(wishes):
            if wish["kind"] in ("human", "link"):
                wish["kind"] = "human" if number == own else "link"
    wished = cast(SettingsWish, {**settings, "claw": sent.claw})
    seating = creation.seating_for(wishes, sent.game, {"settings": wished})
    return live, replace(seating, linked=sent.identity)


def has_played(live: LiveGame, sent: SentGame) -> bool:
    """Whether the link holds nothing that is new."""
    return _begins_alike(live, sent) and _begins_with(live.steps, sent.steps)


def moved_on(sent: SentGame, live: LiveGame, seating: Seating) -> tuple[LiveGame, Seating] | None:
    """The table with the link's further steps. None unless it only adds some, and none for a guest."""
    if not _begins_alike(live, sent) or not (added := steps_beyond(live, sent.steps)):
        return None
    if any(seat.holder not in (None, HOST, BY_LINK) for seat in movers(added, seating)):
        return None
    for number in seating.seats_of(BY_LINK):
        if name := tidy_name(sent.players[number].name):
            seating = seating.with_seat(number, replace(seating.seats[number], given_name=name))
    return replace(live.on_trust(), steps=(*live.steps, *added)), replace(seating, linked=sent.identity)


def steps_beyond(live: LiveGame, steps: Sequence[Step]) -> Sequence[Step]:
    """Those that carry a game on from where it stands. None, if they went another way."""
    return steps[len(live.steps) :] if _begins_with(steps, live.steps) else ()


def movers(steps: Sequence[Step], seating: Seating) -> list[Seat]:
    """The seat that each step was played for."""
    return [seating.seats[step.before.player or 0] for step in steps]


def _begins_alike(live: LiveGame, sent: SentGame) -> bool:
    return (live.game, live.start) == (sent.game, sent.start)


def _begins_with(steps: Sequence[Step], start: Sequence[Step]) -> bool:
    return [step.action for step in steps[: len(start)]] == [step.action for step in start]


def _kind(seat: Seat) -> str:
    return seat.own_bot or ("link" if seat.kind == "link" else "human")
