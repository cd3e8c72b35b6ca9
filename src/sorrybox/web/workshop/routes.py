"""The editor's routes. A long job is asked for again and again, and each answer says how far it has come."""

import contextlib
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from sorrybox.games.registry import make_game
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import MAX_FACES, MAX_PIPS, RED_FACES
from sorrybox.games.ubuild.maze import MAX_NAME, SMALLEST, shelf_maze, shelf_names
from sorrybox.games.ubuild.squares import WIDTH
from sorrybox.render.sheet import sheet
from sorrybox.web.context import Client, Ready, Server, budget
from sorrybox.web.routes.invitations import pages_for
from sorrybox.web.workshop.bench import Bench
from sorrybox.workshop import drafts


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with contextlib.closing(Bench()) as app.state.bench:
        yield


router = APIRouter(prefix="/api/workshop", tags=["internal"], lifespan=_lifespan)
_QUICK = [budget(25, 250, "maze checks")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Draft(Body):
    """A maze's data, playable or not, and its dice."""

    maze: dict[str, Any]
    blue_die: list[Any] | None = None
    red_die: list[Any] | None = None
    claw_chance: float | None = None


class Trial(Body):
    """A game of U-Build, by the options of a table."""

    options: dict[str, Any]

    def game(self) -> UBuild:
        game = make_game("ubuild", self.options)
        assert isinstance(game, UBuild)
        return game

    def unnamed(self) -> dict[str, Any]:
        """The options in full, the same for every spelling and name of a maze, so that work is shared."""
        options = self.game().options()
        return options | {"maze": options["maze"] | {"name": ""}}


class Upload(Body):
    """A file's bytes, in whatever encoding it was saved."""

    name: Annotated[str, Field(max_length=255)]
    content: Base64Bytes


class Wish(Body):
    """Which new maze to make."""

    size: Annotated[int, Field(ge=SMALLEST, le=WIDTH)]
    seed: Annotated[int, Field(ge=0, le=2**53)]


async def _bench(_: Ready, request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


AtBench = Annotated[Bench, Depends(_bench)]


async def _advance(bench: Bench, request: Request, client: Client, *job: Any) -> Response:
    state = await bench.advance(client, list(job), request.is_disconnected)
    return Response(state, media_type="application/json")


@router.get("/kit")
async def read_kit(request: Request, services: Server) -> dict[str, Any]:
    """The shelf, the usual dice, the limits, and this page's address as others must type it."""
    pages, reachable = pages_for(request, services)
    return {
        "shelf": [shelf_maze(name).to_data() for name in shelf_names()],
        "dice": drafts.dice_of(UBuild()),
        "sizes": list(range(SMALLEST, WIDTH + 1)),
        "red_faces": RED_FACES,
        "limits": {"faces": MAX_FACES, "pips": MAX_PIPS, "name": MAX_NAME},
        "page": {"url": pages[0], "reachable": reachable},
    }


@router.post("/reviews", dependencies=_QUICK)
async def review_draft(bench: AtBench, draft: Draft) -> dict[str, Any]:
    """A draft's problems, each with its place; or else its routes, its warnings and its TOML."""
    dice = draft.model_dump(exclude={"maze"}, exclude_none=True)
    return await bench.aside(lambda: drafts.review(draft.maze, dice))


@router.post("/uploads", dependencies=[budget(1, 20, "maze files")])
async def upload_maze(bench: AtBench, upload: Upload) -> dict[str, Any]:
    """The draft in a TOML file."""
    return await bench.aside(lambda: drafts.read_file(upload.content, upload.name))


@router.post(
    "/sheets",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
    dependencies=_QUICK,
)
async def draw_sheet(bench: AtBench, trial: Trial) -> Response:
    """A page to print."""
    return Response(await bench.aside(lambda: sheet(trial.game())), media_type="image/svg+xml")


@router.post("/measurements", dependencies=_QUICK)
async def measure_maze(bench: AtBench, request: Request, client: Client, trial: Trial) -> Response:
    """Play some more games in a maze, and report on all so far."""
    return await _advance(bench, request, client, "measure", await bench.aside(trial.unnamed))


@router.post("/mendings", dependencies=_QUICK)
async def mend_maze(bench: AtBench, request: Request, client: Client, trial: Trial) -> Response:
    """Search on for the white-wall moves that even a maze out."""
    return await _advance(bench, request, client, "mend", await bench.aside(trial.unnamed))


@router.post("/surprises")
async def make_maze(bench: AtBench, request: Request, client: Client, wish: Wish) -> Response:
    """Search on for a new, fair maze."""
    return await _advance(bench, request, client, "surprise", wish.size, wish.seed)
