"""The two dice and the Claw's odds: the usual ones, and checks on others."""

from collections.abc import Mapping
from typing import Any

from sorrybox.games.ubuild.layout import MAX_FACES, MAX_PIPS, RED_FACES
from sorrybox.support.checks import choice, probability, sequence, whole_number

BLUE_DIE = (1, 2, 3, 4, 5, 6)
RED_DIE = ("wall", "wall", "wall", "claw", "claw", "ignore")
CLAW_CHANCE = 0.75

USUAL_DICE: Mapping[str, Any] = {"blue_die": BLUE_DIE, "red_die": RED_DIE, "claw_chance": CLAW_CHANCE}


def read_dice(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the three that `keys` gives, checked."""
    dice: dict[str, Any] = {}
    if (blue := keys.get("blue_die")) is not None:
        faces = sequence(blue, "blue_die", 1, MAX_FACES)
        dice["blue_die"] = tuple(whole_number(face, "blue_die", 1, MAX_PIPS) for face in faces)
    if (red := keys.get("red_die")) is not None:
        faces = sequence(red, "red_die", 1, MAX_FACES)
        dice["red_die"] = tuple(choice(face, "red_die", RED_FACES) for face in faces)
    if (chance := keys.get("claw_chance")) is not None:
        dice["claw_chance"] = probability(chance, "claw_chance")
    return dice
