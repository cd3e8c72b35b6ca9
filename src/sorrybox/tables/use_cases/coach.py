"""The coach at a table: win chances, hints, the tutor, the review, and a copy to try a turn again in."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from typing_extensions import TypedDict

from sorrybox.coach import hints, plans, tutor
from sorrybox.coach.answers import ReviewReport, SecondThought, Tip
from sorrybox.coach.review_report import reviewing
from sorrybox.games.phases import Phase
from sorrybox.records.dice import Dice
from sorrybox.support.messages import message
from sorrybox.tables.answers import Chances, Created
from sorrybox.tables.errors import ConflictError, ForbiddenError, StaleError
from sorrybox.tables.requests import Act, AtTable, Count, NewToken, Word
from sorrybox.tables.seating import HOST, Seat, Seating
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.table import Table
from sorrybox.tables.use_cases.lobby import found_table

# At the table, a review is something to wait for; `sorrybox review` takes a game of any length.
LONGEST_REVIEW = 400

# Everyone at a table asks when the game ends, and again from the replay.
_reviews: WeakKeyDictionary[Table, ReviewReport] = WeakKeyDictionary()
_reviewing: WeakKeyDictionary[Table, asyncio.Lock] = WeakKeyDictionary()


class Hint(Tip):
    version: int


class PlayOn(TypedDict):
    """`step` is how many of the table's steps the copy keeps, and `token` is for the copy."""

    table: Word
    token: NewToken
    step: Count


@use_case(abandonable=True)
async def chances(service: Service, caller: Caller, request: AtTable) -> Chances:
    table = await service.table(request["table"])
    if not table.seating.settings["win_bar"]:
        raise ForbiddenError(message("refused.bar_off"))
    version, state = table.version, table.live.state
    return {"version": version, "chances": await service.workers.run("quick", partial(plans.chances, state))}


@use_case(abandonable=True)
async def hint(service: Service, caller: Caller, request: AtTable) -> Hint:
    table = await _open_to_hints(service, request)
    version, state = table.version, table.live.state
    advice = await service.workers.run("quick", partial(hints.hint, state))
    return {"version": version, **advice}


@use_case(abandonable=True)
async def second_thought(service: Service, caller: Caller, request: Act) -> SecondThought:
    """What the tutor makes of the turn if this action finished it. Nothing is played."""
    table = await _open_to_hints(service, request)
    if request["version"] != table.version:
        raise StaleError(message("refused.stale"))
    live, line = table.live, [table.live.state.read(request["action"])]
    if live.state.apply(line[0]).phase == Phase.PLAY:
        return {"doubt": None, "is_good": False}
    # Only what can still be undone is worth thinking about again.
    while live.can_undo:
        live, line = live.undo(), [live.steps[-1].action, *line]
    return await service.workers.run("quick", partial(tutor.second_thought, live.state, line))


@use_case(abandonable=True)
async def review(service: Service, caller: Caller, request: AtTable) -> ReviewReport:
    table = await service.table(request["table"])
    if not table.live.state.is_over:
        raise ConflictError(message("refused.review_too_early"))
    if table.live.turn > LONGEST_REVIEW:
        raise ConflictError(message("refused.review_too_long"))
    async with _reviewing.setdefault(table, asyncio.Lock()):
        if table not in _reviews:
            _reviews[table] = await service.workers.finish(caller.client, reviewing(table.record()))
    return _reviews[table]


@use_case()
async def play_on(service: Service, caller: Caller, request: PlayOn) -> Created:
    """A new table from a step of this one, which stays as it is. The asker plays for every person there."""
    table = await service.table(request["table"])
    steps = table.live.steps[: request["step"]]
    if steps and steps[-1].after.phase == Phase.GRIP:
        steps = steps[:-1]  # An attempt and its grip go together.
    # New dice, or whoever saw the game would know every roll to come.
    live = replace(table.live, dice=Dice(checkable=not steps), steps=steps)
    if request["step"] > len(table.live.steps) or live.state.is_over:
        raise ConflictError(message("copy.nothing_to_play"))
    seats = tuple(
        Seat(seat.color, seat.given_name, None if seat.own_bot else HOST, seat.own_bot)
        for seat in table.seating.seats
    )
    # While a game is on, its copy is no way round its table's "no hints".
    settings = table.seating.settings.copy()
    settings["hints"] |= table.live.state.is_over
    copy = await found_table(service, caller, request["token"], live, Seating(seats, settings, is_copy=True))
    return {"id": copy.id}


async def _open_to_hints(service: Service, request: AtTable) -> Table:
    table = await service.table(request["table"])
    state = table.live.state
    if not table.seating.has_hints(state.player):
        raise ForbiddenError(message("refused.hints_off"))
    if state.is_chance or state.is_over:
        raise ConflictError(message("refused.nothing_to_choose"))
    return table
