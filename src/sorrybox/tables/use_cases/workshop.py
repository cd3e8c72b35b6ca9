"""The maze editor's calls. A long job is asked for again and again, and each answer says how far it is."""

from base64 import b64decode
from functools import partial
from typing import cast

from sorrybox.games.registry import make_game
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import MAX_FACES, MAX_PIPS, RED_FACES
from sorrybox.games.ubuild.maze import MAX_NAME, SMALLEST, shelf_maze, shelf_names
from sorrybox.games.ubuild.squares import WIDTH
from sorrybox.games.views import MazeData
from sorrybox.render.sheet import sheet as draw_sheet
from sorrybox.support.catalogue import catalogue
from sorrybox.tables.answers import Kit, MazeFile, Text
from sorrybox.tables.requests import DraftToCheck, MazeWish, Nothing, SheetWish, Trial, Upload
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.sizes import small
from sorrybox.workshop import drafts
from sorrybox.workshop.answers import Balancing, Building, DraftCheck, Measuring


@use_case(early=True)
async def workshop(service: Service, caller: Caller, request: Nothing) -> Kit:
    return {
        "shelf": [cast(MazeData, shelf_maze(name).to_data()) for name in shelf_names()],
        "dice": drafts.dice_of(UBuild()),
        "sizes": list(range(SMALLEST, WIDTH + 1)),
        "red_faces": list(RED_FACES),
        "limits": {"faces": MAX_FACES, "pips": MAX_PIPS, "name": MAX_NAME},
        "page": caller.page_address(),
    }


@use_case(abandonable=True)
async def check_draft(service: Service, caller: Caller, request: DraftToCheck) -> DraftCheck:
    return await service.workers.run("quick", partial(drafts.check, small(request["draft"], "draft")))


@use_case(abandonable=True)
async def read_maze(service: Service, caller: Caller, request: Upload) -> MazeFile:
    draft, warnings = await service.workers.slowly(
        caller.client, lambda: drafts.read_file(b64decode(request["content"], validate=True), request["name"])
    )
    return {"draft": draft, "warnings": warnings}


@use_case(abandonable=True)
async def sheet(service: Service, caller: Caller, request: SheetWish) -> Text:
    """A page to print, as SVG."""
    draw = partial(draw_sheet, _game(request), catalogue(request["language"]))
    return {"text": await service.workers.run("quick", draw)}


@use_case(abandonable=True)
async def measure(service: Service, caller: Caller, request: Trial) -> Measuring:
    """Play some more games in a maze, and report on all so far."""
    return await service.workers.finish(caller.client, service.workshop.measure(_game(request)))


@use_case(abandonable=True)
async def balance(service: Service, caller: Caller, request: Trial) -> Balancing:
    """Search on for the white-wall moves that even a maze out."""
    return await service.workers.finish(caller.client, service.workshop.balance(_game(request)))


@use_case(abandonable=True)
async def new_maze(service: Service, caller: Caller, request: MazeWish) -> Building:
    return await service.workers.finish(
        caller.client, service.workshop.new_maze(request["size"], request["seed"])
    )


def _game(trial: Trial) -> UBuild:
    return cast(UBuild, make_game(UBuild.name, small(trial["options"], "options")))
