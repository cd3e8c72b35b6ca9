"""The four colours, clockwise, and who sits where."""

from collections.abc import Sequence

from sorrybox.support.checks import choice, sequence, whole_number
from sorrybox.support.errors import InputError, mistake
from sorrybox.support.messages import message

COLORS = ("red", "blue", "yellow", "green")
NOBODY = -1

_USUAL_SEATING = {2: ("red", "yellow"), 3: ("red", "blue", "yellow"), 4: COLORS}


def seating(players: int | None, colors: Sequence[str] | None) -> tuple[str, ...]:
    """Each seat's colour, in turn order."""
    if players is not None:
        players = whole_number(players, "players", 2, 4)
    if colors is None:
        return _USUAL_SEATING[players or 2]
    seats = tuple(choice(color, "colors", COLORS) for color in sequence(colors, "colors", 2, 4))
    for color in seats:
        if seats.count(color) > 1:
            raise mistake("colors", "option.color_twice", color=color)
    if players not in (None, len(seats)):
        raise InputError(message("option.players_and_colors", players=players, colors=len(seats)))
    return seats
