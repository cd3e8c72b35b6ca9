"""Links to a position: making one from a step of a game, and looking at one before playing from it."""

from typing import cast

from typing_extensions import TypedDict

from sorrybox.games.base import State
from sorrybox.games.positions.starts import start_in
from sorrybox.games.views import Color, GameName, Options, View
from sorrybox.tables.answers import GameLink
from sorrybox.tables.requests import Code, Count, SendGame
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.use_cases.sending import link_to

ROUTE = "#/position/"


class AtPosition(TypedDict):
    code: Code


class Position(TypedDict):
    """`sets` are each seat's colours."""

    game: GameName
    options: Options
    view: View
    player: int
    sets: list[list[Color]]


class PositionToSend(SendGame):
    steps: Count


@use_case(abandonable=True)
async def position(service: Service, caller: Caller, request: AtPosition) -> Position:
    state = State.from_code(request["code"])
    start_in(game := state.game, state)  # refuses a game that is over
    return {
        "game": cast(GameName, game.name),
        "options": cast(Options, game.options()),
        "view": cast(View, state.view()),
        "player": state.player or 0,
        "sets": cast(list[list[Color]], list(map(list, game.sets))),
    }


@use_case(abandonable=True)
async def position_link(service: Service, caller: Caller, request: PositionToSend) -> GameLink:
    """The position after that many steps, or the last one that can be played from."""
    live = (await service.table(request["table"])).live
    later = live.steps[min(request["steps"], len(live.steps) - live.state.is_over) :]
    return link_to(ROUTE + (later[0].before if later else live.state).code, request["page"], caller)
