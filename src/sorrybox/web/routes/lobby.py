"""Before and after a game: what can be played, a device's own tables, imports and deletion."""

import asyncio
import secrets
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter

from sorrybox.tables import creation, tokens
from sorrybox.tables.seating import NAME_LENGTH
from sorrybox.web.context import Bearer, Client, Ready, Server, budget, token_in
from sorrybox.web.schemas import Created, Held, Import

router = APIRouter(prefix="/api", tags=["internal"])


@router.get("/catalog")
async def read_catalog(services: Server) -> dict[str, Any]:
    """The games with their defaults, and the bots. Answers while the rules still compile."""
    reach = services.hosting.reach
    return await asyncio.to_thread(creation.catalog) | {
        "limits": {"name_length": NAME_LENGTH, "body_bytes": services.hosting.limits.body_bytes},
        "shared": reach.is_shared or bool(reach.allowed),
    }


@router.post("/my-tables", dependencies=[budget(5, 50, "lists of games")])
async def list_tables(services: Server, held: Held) -> dict[str, Any]:
    """The tables that these tokens open. There is no list of all tables."""
    keys = held.tokens
    offered = tokens.digest(held.home_key or "")
    if held.home_key and secrets.compare_digest(offered, tokens.digest(services.hosting.home_key)):
        keys = [*keys, await services.hall.recover(keys)]
    return {"tables": await services.hall.tables_of(keys)}


@router.post("/imports", dependencies=[budget(1, 20, "records")])
async def import_record(services: Ready, client: Client, upload: Import) -> Created:
    """Make a table from a record, to step through or to play on."""
    founder = creation.Founder(at_home=client.at_home)
    stored = await asyncio.to_thread(
        creation.imported_table, founder, upload.record, upload.seats, settings=upload.settings
    )
    services.new_tables.spend(client)
    await services.hall.add(stored)
    return Created(id=stored.id, token=founder.token)


@router.delete("/tables/{table_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_table(services: Ready, bearer: Bearer, table_id: str) -> None:
    """Delete a table for good. Only its creator may."""
    await services.hall.delete(table_id, token_in(bearer))
