"""What a U-Build action did, in plain words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sorrybox.games.colors import COLORS

if TYPE_CHECKING:
    from sorrybox.games.ubuild.state import UBuildState

FACE_WORDS = {"wall": "WALL", "claw": "CLAW", "ignore": "IGNORE WALLS"}
PAWN_WORDS = {"large": "large pawn", "small1": "small pawn 1", "small2": "small pawn 2"}


def place(space: str) -> str:
    return {"home": "Home", "sorry": "the SORRY! space"}.get(space, space)


def toward(space: str) -> str:
    return "Home" if space == "home" else f"to {place(space)}"


def tell(details: dict[str, Any], before: "UBuildState", after: "UBuildState", names: Sequence[str]) -> str:
    player, kind = names[details["seat"]], details["kind"]
    if kind == "roll":
        return f"{player} rolls {details['blue']} and {FACE_WORDS[details['red']]}."
    if kind == "wall":
        return f"{player} moves the wall at {details['from']} to {details['to']}."
    if kind == "end":
        return f"{player} ends the turn."
    if kind == "dropped":
        return "The Claw drops it!"
    color = COLORS.index(details["color"])
    shade = f"{details['color']} " if before.game.two_sets else ""
    if kind == "claw":
        owner = names[before.game.board.seat_of[color]]
        return f"{player} tries to Claw {owner}'s {shade}large pawn {toward(details['to'])}."
    if kind == "held":
        told = f"The Claw holds, and carries it {toward(details['to'])}."
    else:
        pawn = f"{'the ' if details['pawn'] == 'large' else ''}{shade}{PAWN_WORDS[details['pawn']]}"
        told = f"{player} moves {pawn} {toward(details['to'])}{', with a bump' if details['bump'] else ''}."
    if after.winner is not None:
        return f"{told} {names[after.winner]} wins!"
    if after.position.tagged[color] and not before.position.tagged[color]:
        return f"{told} Tag!"
    came_home = details["to"] == "home"
    if came_home and details["color"] in set(after.view()["frozen"]) - set(before.view()["frozen"]):
        return f"{told} Its small pawns are frozen."
    return told
