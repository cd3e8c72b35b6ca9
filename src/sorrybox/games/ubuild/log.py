"""What a U-Build action did, for the log."""

from typing import Any

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.log import paragraph
from sorrybox.support.messages import Message, message


def toward(space: str) -> Message:
    """Where a pawn is taken: "Home", "to c2"."""
    return (
        message(f"toward.{space}") if space in ("home", "sorry") else message("toward.square", square=space)
    )


def told(details: dict[str, Any], before: State, after: State) -> Message:
    seat, kind = details["seat"], details["kind"]
    if kind == "roll":
        return message("log.roll", seat=seat, blue=details["blue"], red=details["red"])
    if kind == "wall":
        return message("log.wall", seat=seat, source=details["from"], target=details["to"])
    if kind == "end":
        return message("log.end", seat=seat)
    if kind == "dropped":
        return message("log.dropped")
    sets, color, to = before.game.sets, details["color"], toward(details["to"])
    two_sets = len(sets[seat]) > 1
    if kind == "claw":
        owner = next(owner for owner, owned in enumerate(sets) if color in owned)
        if two_sets:
            return message("log.claw_color", seat=seat, owner=owner, color=color, to=to)
        return message("log.claw", seat=seat, owner=owner, to=to)
    if kind == "held":
        deed = message("log.held", to=to)
    else:
        name = details["pawn"]
        pawn = message(f"colored_pawn.{name}", color=color) if two_sets else message(f"the_pawn.{name}")
        deed = message("log.bump" if details["bump"] else "log.move", seat=seat, pawn=pawn, to=to)
    return paragraph(deed, *_sequel(color, details["to"], before, after))


def _sequel(color: str, space: str, before: State, after: State) -> list[Message]:
    """What follows from a pawn's arrival."""
    number = COLORS.index(color)
    if after.is_over:
        return [message("log.win", seat=after.winner)]
    if space == "sorry" and after.position["tagged"][number] and not before.position["tagged"][number]:
        return [message("log.tag")]
    if space == "home" and color in after.view()["frozen"]:
        return [message("log.frozen")]
    return []
