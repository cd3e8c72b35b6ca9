"""What has happened at a table, taking a step of it back, and why something can't happen."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic_core import to_json

from sorrybox.tables.rolls import roll_counts
from sorrybox.tables.snapshot import event
from sorrybox.tables.why import objection
from sorrybox.web.context import Bearer, TableAt, budget, holder_at, shown
from sorrybox.web.schemas import AtVersion, TableNow

router = APIRouter(prefix="/api/tables/{table_id}", tags=["internal"])


@router.post("/undo", response_model=TableNow)
async def undo(table: TableAt, bearer: Bearer, seen: AtVersion) -> Response:
    """Take back the last action of your turn, but never a roll or a Claw attempt."""
    await table.undo(holder_at(table, bearer), seen.version)
    return shown(table)


@router.get("/why")
async def why(table: TableAt, action: Annotated[str, Query(max_length=200)]) -> dict[str, Any]:
    """Whether an action, or the start of one, is legal now; and if not, the rule in plain words."""
    error = objection(table.history.state, action, by_skill=table.by_skill)
    if error is None:
        return {"legal": True, "rule": None, "detail": None}
    return {"legal": False, "rule": error.rule, "detail": str(error)}


@router.get("/events", dependencies=[budget(5, 100, "pages of the log")])
async def read_events(
    table: TableAt,
    start: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=0, le=500)] = 200,
) -> Response:
    """A stretch of the game, and the position before it."""
    history, names = table.history, table.names

    def page() -> bytes:
        events = [event(history, index, names) for index in range(start, min(start + count, len(history)))]
        return to_json({"view": history.state_before(start).view(), "events": events, "steps": len(history)})

    return Response(await asyncio.to_thread(page), media_type="application/json")


@router.get("/rolls", dependencies=[budget(2, 30, "counts of rolls")])
async def read_rolls(table: TableAt) -> dict[str, Any]:
    """Each seat's rolls against the expected counts."""
    return {"seats": await asyncio.to_thread(roll_counts, table.history)}
