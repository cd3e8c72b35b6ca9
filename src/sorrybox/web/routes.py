"""The public routes: make a table, sit down, look and act. They only carry messages to the service."""

from typing import Any, cast

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.security import HTTPBearer

from sorrybox.tables import requests
from sorrybox.tables.use_cases import lobby, play, seats
from sorrybox.web.bodies import Created, Join, Joined, Move, NewTable, TableNow
from sorrybox.web.callers import WebCaller
from sorrybox.web.public_table import public_table

router = APIRouter(prefix="/api", tags=["public"])

# Called, and not made a dependency: solving one costs as much as playing the action.
bearer_of = HTTPBearer(auto_error=False)


@router.post(
    "/tables/{table_id}/actions", response_model=TableNow, openapi_extra={"security": [{"HTTPBearer": []}]}
)
async def act(request: Request, table_id: str, move: Move) -> Response:
    """Play an entry of `legal`. The answer comes once the action is stored."""
    caller, bearer = WebCaller(request), await bearer_of(request)
    token = bearer.credentials if bearer else None
    action = requests.Act(table=table_id, token=token, version=move.version, action=move.action)
    await play.act(caller.service, caller, action)
    return await read_table(request, table_id)


@router.get("/tables/{table_id}", response_model=TableNow)
async def read_table(request: Request, table_id: str) -> Response:
    """The table as it stands. The WebSocket `/api/tables/{table_id}/live` sends it after each change."""
    return Response(
        public_table(await request.app.state.service.table(table_id)), media_type="application/json"
    )


@router.post("/tables")
async def create_table(request: Request, new: NewTable) -> Created:
    """Start a game. The token plays every `human` seat."""
    caller = WebCaller(request)
    made = await lobby.create(caller.service, caller, cast(requests.NewTable, dict(new)))
    return Created(id=made["id"], token=new.token)


@router.post("/tables/{table_id}/join")
async def join(request: Request, table_id: str, guest: Join | None = None) -> Joined:
    """Take the first open seat."""
    caller, guest = WebCaller(request), guest or Join()
    wish = requests.Join(table=table_id, token=guest.token, name=guest.name, seated=0)
    return Joined(token=guest.token, **await seats.join(caller.service, caller, wish))


@router.get(
    "/tables/{table_id}/record",
    response_class=Response,
    responses={200: {"content": {"application/toml": {}}}},
)
async def read_record(request: Request, table_id: str) -> Response:
    """The game as TOML, with the dice's seed once it is over."""
    caller = WebCaller(request)
    table = await caller.service.table(table_id)
    record = await play.record(caller.service, caller, {"table": table_id})
    # Named without the table's id, as a record is for passing around and the id is an invitation.
    download = {"Content-Disposition": f'attachment; filename="sorrybox-{table.setup.game}.toml"'}
    return Response(record["text"], media_type="application/toml; charset=utf-8", headers=download)


@router.get("/health")
async def health(request: Request) -> dict[str, str | bool]:
    """Answers as soon as the server listens. `ready` is false while the rules compile."""
    return {"status": "ok", "ready": request.app.state.service.ready.is_set()}


def describe_bearer(app: FastAPI) -> None:
    describe = app.openapi

    def with_bearer() -> dict[str, Any]:
        description = describe()
        description["components"]["securitySchemes"] = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}
        return description

    app.openapi = with_bearer  # type: ignore[method-assign]
