"""The public routes: make a table, sit down, look and act."""

import asyncio

from fastapi import APIRouter, Response

from sorrybox.tables import creation
from sorrybox.web.context import Bearer, Client, Ready, Server, TableAt, holder_at, shown, token_in
from sorrybox.web.routes.invitations import link
from sorrybox.web.schemas import Created, Join, Joined, Move, NewTable, TableNow

router = APIRouter(prefix="/api", tags=["public"])


@router.post("/tables/{table_id}/actions", response_model=TableNow)
async def act(table: TableAt, bearer: Bearer, move: Move) -> Response:
    """Play an entry of `legal`. The answer comes once the action is stored."""
    await table.act(holder_at(table, bearer), move.version, move.action)
    return shown(table)


@router.get("/tables/{table_id}", response_model=TableNow)
async def read_table(table: TableAt) -> Response:
    """The table as it stands. The WebSocket `/api/tables/{table_id}/live` sends it after each change."""
    return shown(table)


@router.post("/tables")
async def create_table(services: Ready, client: Client, new: NewTable) -> Created:
    """Start a game. The token plays every `human` seat."""
    founder = creation.Founder(at_home=client.at_home)
    stored = creation.new_table(
        founder, new.game, new.options or {}, new.seats, youngest=new.youngest, settings=new.settings
    )
    services.new_tables.spend(client)
    await services.hall.add(stored)
    if client.at_home and stored.company.has_open_seat:
        for page in services.hosting.reach.shared_urls()[:1]:
            services.hosting.announce(link(page, stored.id))
    return Created(id=stored.id, token=founder.token)


@router.post("/tables/{table_id}/join")
async def join(table: TableAt, bearer: Bearer, guest: Join | None = None) -> Joined:
    """Take the first open seat."""
    guest = guest or Join()
    if guest.same_device:
        holder_at(table, bearer)
    seat, token = await table.join(guest.name, token_in(bearer) if guest.same_device else None)
    return Joined(seat=seat, token=token)


@router.get(
    "/tables/{table_id}/record",
    response_class=Response,
    responses={200: {"content": {"application/toml": {}}}},
)
async def read_record(table: TableAt) -> Response:
    """The game as TOML, with the dice's seed once it is over."""
    # Named without the table's id, as a record is for passing around and the id is an invitation.
    download = {"Content-Disposition": f'attachment; filename="sorrybox-{table.setup.game}.toml"'}
    text = await asyncio.to_thread(table.record().dumps)
    return Response(text, media_type="application/toml; charset=utf-8", headers=download)


@router.get("/health")
async def health(services: Server) -> dict[str, str | bool]:
    """Answers as soon as the server listens. `ready` is false while the rules compile."""
    return {"status": "ok", "ready": services.ready.is_set()}
