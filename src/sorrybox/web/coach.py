"""The coach at a table: win chances, hints and the review."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from fastapi import APIRouter

from sorrybox.records.record import Record
from sorrybox.tables.errors import ConflictError, ForbiddenError
from sorrybox.web.context import TableAt, budget

router = APIRouter(prefix="/api/tables/{table_id}", tags=["internal"])

# At the table, a review is something to wait for; `sorrybox review` takes a game of any length.
LONGEST_REVIEW = 400

# Reviews have a thread to themselves, so that a queue of them delays no hint and no bot.
_QUICK = ThreadPoolExecutor(2, thread_name_prefix="coach")
_REVIEWS = ThreadPoolExecutor(1, thread_name_prefix="review")


@router.get("/chances", dependencies=[budget(20, 200, "win chances")])
async def read_chances(table: TableAt) -> dict[str, Any]:
    """Each seat's chance of winning, at a table whose `win_bar` is on."""
    if not table.company.settings.win_bar:
        raise ForbiddenError("The win-chance bar is switched off at this table.")
    version, state = table.version, table.history.state

    def chances() -> dict[str, Any]:
        from sorrybox.bots.expert.player import win_chances

        return {"version": version, "chances": win_chances(state)}

    return await asyncio.wrap_future(_QUICK.submit(chances))


@router.get("/hint", dependencies=[budget(2, 30, "hints")])
async def read_hint(table: TableAt) -> dict[str, Any]:
    """The best way to play on, at a table whose `hints` are on."""
    if not table.company.settings.hints:
        raise ForbiddenError("Hints are switched off at this table.")
    version, state, names = table.version, table.history.state, table.names
    if state.is_chance or state.is_over:
        raise ConflictError("There is nothing to choose right now.")

    def advice() -> dict[str, Any]:
        from sorrybox.coach.hints import hint

        return {"version": version, **asdict(hint(state, names))}

    return await asyncio.wrap_future(_QUICK.submit(advice))


@router.get("/review", dependencies=[budget(0.5, 20, "reviews")])
async def read_review(table: TableAt) -> dict[str, Any]:
    """Luck and mistakes in a finished game, as `sorrybox review --json` gives them."""
    if not table.history.state.is_over:
        raise ConflictError("The review is ready when the game is over.")
    if table.history.turn > LONGEST_REVIEW:
        raise ConflictError("This game is too long to review here. Download it and run “sorrybox review”.")
    return await asyncio.wrap_future(_REVIEWS.submit(_reviewed, table.record()))


@lru_cache(maxsize=32)
def _reviewed(record: Record) -> dict[str, Any]:
    """Everyone at a table asks at the same moment, and again from the replay."""
    from sorrybox.coach.review import review
    from sorrybox.coach.review_report import report

    return report(review(record))
