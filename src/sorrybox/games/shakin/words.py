"""Shakin' Sorry! in plain words: why an action is refused, and what one did."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase
from sorrybox.games.shakin.notation import faces
from sorrybox.games.shakin.rules import Refusal
from sorrybox.support.text import counted, listed

_REFUSALS = {
    Refusal.GAME_OVER: "the game is over",
    Refusal.ROLL_FIRST: "{player} must roll first: only a SORRY! lets a player take a die",
    Refusal.TAKE_FIRST: "{player} rolled SORRY! and must take a die from an opponent's HOME",
    Refusal.DICE_COUNT: "{player} rolls every die in START, and that is {held}, not {rolled}",
    Refusal.NOT_PLAYING: "nobody plays {victim}",
    Refusal.OWN_HOME: "SORRY! takes a die from an opponent, never from your own HOME",
    Refusal.EMPTY_HOME: "{victim} has no die in HOME to take",
}


def explain(reason: Refusal, state: State, action: Action) -> str:
    seat = state.position.player
    return _REFUSALS[reason].format(
        player=state.game.colors[seat],
        held=counted(state.position.start[seat], "die", "dice"),
        rolled=len(faces(action.code)),
        victim=action.split()[-1],
    )


def tell(details: dict[str, Any], after: State, names: Sequence[str]) -> str:
    name_of = dict(zip(after.game.colors, names, strict=True))
    player, own = names[details["seat"]], after.game.colors[details["seat"]]
    if details["kind"] == "take":
        return f"{player} takes a die from {name_of[details['color']]}'s HOME."
    trips = Counter((die["color"] != own, die["area"], die["color"]) for die in details["dice"])
    parts = []
    for (given, area, color), dice in sorted(trips.items()):
        go = f"{dice} {'goes' if dice == 1 else 'go'}"
        if given:
            parts.append(f"{go} to {name_of[color]}")
        else:
            parts.append(f"{go} HOME" if area == "home" else f"{dice} {'stays' if dice == 1 else 'stay'}")
    if parts:
        told = f"{player} rolls {counted(len(details['dice']), 'die', 'dice')}: {listed(parts)}."
    else:
        told = f"{player} has only the blue die to roll."
    if details["slid_to"]:
        told += f" SLIDE! A die slips from HOME to {name_of[details['slid_to']]}."
    elif details["blue"] == "slide":
        told += " SLIDE, but HOME is empty."
    elif after.phase == Phase.TAKE:
        told += " SORRY!"
    elif details["blue"] == "sorry" and not after.is_over:
        told += " SORRY!, but there is no die to take."
    return f"{told} {player} wins!" if after.is_over else told
