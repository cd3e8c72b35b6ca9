"""Seats, settings and rematches."""

from typing import Any

from fastapi import APIRouter, Response

from sorrybox.tables import creation, seating
from sorrybox.tables.database import Stored
from sorrybox.tables.model import HOST, Company
from sorrybox.tables.table import Table
from sorrybox.web.context import Bearer, Client, Server, TableAt, holder_at, shown
from sorrybox.web.schemas import Rematch, Rename, SettingsChange, StandIn, TableNow

router = APIRouter(prefix="/api/tables/{table_id}", tags=["internal"])


@router.get("/me")
async def read_me(table: TableAt, bearer: Bearer) -> dict[str, Any]:
    """What the caller's token is good for at this table."""
    holder = table.holder_of(bearer.credentials if bearer else None)
    return {"holder": holder, "host": holder == HOST, "seats": table.company.seats_of(holder)}


@router.patch("/settings", response_model=TableNow)
async def change_settings(table: TableAt, bearer: Bearer, change: SettingsChange) -> Response:
    """Change settings for everyone at the table."""
    holder = holder_at(table, bearer)

    def agreed(company: Company) -> Company:
        seating.require_member(company, holder)
        settings = company.settings.model_copy(update=change.model_dump(exclude_none=True))
        return company.model_copy(update={"settings": settings})

    await table.rearrange(agreed)
    return shown(table)


@router.patch("/seats/{seat}", response_model=TableNow)
async def rename(table: TableAt, bearer: Bearer, seat: int, change: Rename) -> Response:
    """Rename your own seat."""
    holder = holder_at(table, bearer)
    await table.rearrange(lambda company: seating.rename(company, holder, seat, change.name))
    return shown(table)


@router.post("/seats/{seat}/bot", response_model=TableNow)
async def hand_to_bot(table: TableAt, bearer: Bearer, seat: int, stand_in: StandIn | None = None) -> Response:
    """Let a bot fill an open seat, or stand in for you or for someone who is gone."""
    holder = holder_at(table, bearer)
    bot = creation.known_bot((stand_in or StandIn()).bot)
    await table.rearrange(
        lambda company: seating.hand_to_bot(company, holder, seat, bot, table.audience.present)
    )
    return shown(table)


@router.post("/seats/{seat}/take-back", response_model=TableNow)
async def take_back(table: TableAt, bearer: Bearer, seat: int) -> Response:
    """Take your seat back from its stand-in."""
    holder = holder_at(table, bearer)
    await table.rearrange(lambda company: seating.take_back(company, holder, seat))
    return shown(table)


@router.post("/seats/{seat}/open", response_model=TableNow)
async def vacate(table: TableAt, bearer: Bearer, seat: int) -> Response:
    """Free a seat for someone else."""
    holder = holder_at(table, bearer)
    await table.rearrange(lambda company: seating.vacate(company, holder, seat, table.audience.present))
    return shown(table)


@router.post("/rematch")
async def rematch(
    services: Server, client: Client, table: TableAt, bearer: Bearer, wish: Rematch | None = None
) -> dict[str, str]:
    """The next game for the same people, whose tokens work there too."""

    def sequel(finished: Table) -> Stored:
        services.new_tables.spend(client)
        return creation.rematch_table(finished, leftover=(wish or Rematch()).maze == "leftover")

    return {"id": await table.rematch(holder_at(table, bearer), sequel)}
