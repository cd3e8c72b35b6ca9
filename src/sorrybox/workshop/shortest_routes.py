"""Each colour's shortest walk from Home to the SORRY! space, as the walls stand before the first turn."""

import numpy as np

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import HOME, SORRY, Position
from sorrybox.games.ubuild.movement import crossable, first_exit, trace
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.route_finder import RINGS
from sorrybox.games.ubuild.squares import slots_around, slots_in, square_name
from sorrybox.support.messages import Message, message
from sorrybox.support.streams import new_stream

_WAYS_OUT = ("wall", "ignore")


def shortest_walks(plan: Plan) -> dict[str, list[str] | None]:
    """Each colour's squares, from Home to its first on the SORRY! space; None where walls close every way.

    A walk leaves over the colour's own wall, as the first turn must, unless a barricade lets that duty lapse.
    """
    board, way = plan.board(), np.empty(RINGS, np.int64)
    before, after = plan.position(), plan.position()
    after["started"][:] = True

    def steps(color: int, position: Position) -> list[int]:
        length = trace(board, position, color, HOME, SORRY, new_stream(0), way)
        squares: list[int] = way[1 : length + 1].tolist()
        return squares

    def walk(color: int) -> list[int]:
        home, onward, free = plan.homes[color], steps(color, before), steps(color, after)
        # It may be quicker to step out over its own wall, back in, and out on another side.
        for square in gates(color, home):
            if square not in plan.homes and (not onward or len(free) + 2 < len(onward)):
                onward = [square, home, *free]
        return [home, *(onward or free)] if free else []

    def gates(color: int, square: int) -> list[int]:
        slots = slots_in(first_exit(board, before, color, board.home[color], crossable(board, before, color)))
        return [beyond for slot, beyond in sorted(slots_around(square, plan.size).items()) if slot in slots]

    walks: dict[str, list[str] | None] = dict.fromkeys(COLORS)
    for color, name in enumerate(COLORS):
        if squares := walk(color):
            # To the kernels, every square of the SORRY! space is the same.
            squares[-1] = next(square for square in gates(color, squares[-2]) if square in plan.sorry)
            walks[name] = list(map(square_name, squares))
    return walks


def warnings(game: UBuild) -> list[Message]:
    """What is legal, but probably not what a builder meant. Each is a clause."""
    ways_out = [face for face in _WAYS_OUT if face in game.red_die]
    return [message("meter.closed_route", color=color, ways_out=ways_out) for color in game.closed_routes()]
