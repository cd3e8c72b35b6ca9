"""The coach at a table: win chances, hints and the review."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from sorrybox.coach import hints, plans
from sorrybox.coach.answers import ReviewReport
from sorrybox.coach.review_report import reviewing
from sorrybox.support.messages import message
from sorrybox.tables.answers import Chances, Hint
from sorrybox.tables.errors import ConflictError, ForbiddenError
from sorrybox.tables.requests import AtTable
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.table import Table

# At the table, a review is something to wait for; `sorrybox review` takes a game of any length.
LONGEST_REVIEW = 400

# Everyone at a table asks when the game ends, and again from the replay.
_reviews: WeakKeyDictionary[Table, ReviewReport] = WeakKeyDictionary()
_reviewing: WeakKeyDictionary[Table, asyncio.Lock] = WeakKeyDictionary()


@use_case(abandonable=True)
async def chances(service: Service, caller: Caller, request: AtTable) -> Chances:
    table = await service.table(request["table"])
    if not table.seating.settings["win_bar"]:
        raise ForbiddenError(message("refused.bar_off"))
    version, state = table.version, table.live.state
    return {"version": version, "chances": await service.workers.run("quick", partial(plans.chances, state))}


@use_case(abandonable=True)
async def hint(service: Service, caller: Caller, request: AtTable) -> Hint:
    table = await service.table(request["table"])
    if not table.seating.settings["hints"]:
        raise ForbiddenError(message("refused.hints_off"))
    version, state = table.version, table.live.state
    if state.is_chance or state.is_over:
        raise ConflictError(message("refused.nothing_to_choose"))
    advice = await service.workers.run("quick", partial(hints.hint, state))
    return {"version": version, **advice}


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
