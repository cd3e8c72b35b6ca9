"""The cup and the count for Shakin' with the real box. Nothing is stored: a call brings the game so far."""

from typing import Annotated, NotRequired, cast

from annotated_types import MaxLen
from typing_extensions import TypedDict

from sorrybox.games.shakin.game import Shakin
from sorrybox.games.views import Choices, Color, View
from sorrybox.tables.answers import Event
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.requests import Word
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.showing import RECENT_EVENTS, choices_in, event_of

# A game has about twenty.
MOST_ACTIONS = 1000


class CupGame(TypedDict):
    """`colors` are in turn order. `play` is one more action: `roll`, or a take."""

    colors: Annotated[list[Color], MaxLen(4)]
    actions: Annotated[list[Word], MaxLen(MOST_ACTIONS)]
    play: NotRequired[Word]


class CupNow(TypedDict):
    view: View
    player: int | None
    winner: int | None
    choices: Choices
    events: list[Event]


@use_case(abandonable=True)
async def box_cup(service: Service, caller: Caller, request: CupGame) -> CupNow:
    def play() -> CupNow:
        live = LiveGame(Shakin(colors=request["colors"])).extended(request["actions"])
        if "play" in request:
            live = live.play(request["play"])
        state, recent = live.state, list(enumerate(live.steps))[-RECENT_EVENTS:]
        return {
            "view": cast(View, state.view()),
            "player": state.player,
            "winner": state.winner,
            "choices": choices_in(live, by_skill=False),
            "events": [event_of(step, index, 0) for index, step in recent],
        }

    return await service.workers.run("quick", play)
