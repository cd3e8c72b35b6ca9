"""The squares that a legal move passes over, for drawing it. The steps come from the movement kernels."""

from itertools import pairwise
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild import movement
from sorrybox.games.ubuild.layout import LARGE, PAWNS, SORRY, Board, Position
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import (
    WIDTH,
    slot_between,
    slot_name,
    slots_around,
    slots_in,
    square_name,
    squares_in,
)


def describe_move(board: Board, position: Position, color: int, pawn: int, space: int) -> dict[str, Any]:
    goal = movement.squares_of(board, color, space)
    _, cost = movement.reach(board, position, color, pawn, pips_left(board, position, pawn), goal)
    route, bump = _route(board, position, color, pawn, set(squares_in(goal)), cost)
    walls = set(slots_in(board["colored"] | position["white"]))
    crossed = (slot_between(one, other) for one, other in pairwise(route))
    return {
        "color": COLORS[color],
        "pawn": PAWNS[pawn],
        "from": space_name(int(position["pawns"][color, pawn])),
        "to": space_name(space),
        "cost": int(cost),
        "route": [square_name(square) for square in route],
        "hops": [slot_name(slot) for slot in crossed if slot is not None and slot in walls],
        "bump": bump,
        "tags": pawn == LARGE and space == SORRY and not position["tagged"][color],
    }


def _route(
    board: Board, position: Position, color: int, pawn: int, goal: set[int], cost: int
) -> tuple[list[int], bool]:
    """A way to `goal` in `cost` paid steps, and whether a free one follows them."""
    sorry, enterable = set(squares_in(board["sorry"])), set(squares_in(board["enterable"][color]))
    stops = set(squares_in(movement.stopping_squares(board, position, color, pawn)))
    first, later = (
        set(slots_in(movement.crossable(board, position, color, leaving))) for leaving in (True, False)
    )
    origin = movement.squares_of(board, color, position["pawns"][color, pawn])
    routes = {square: [square] for square in squares_in(origin)}

    def extend(ends: list[int], slots: set[int]) -> list[int]:
        reached: list[int] = []
        for end in ends:
            for slot, square in slots_around(end, WIDTH).items():
                if slot in slots and square in enterable and square not in routes:
                    routes[square] = [*routes[end], square]
                    reached.append(square)
        # Crossing the SORRY! space is part of the step that enters it.
        for end in reached:
            for square in (
                sorted(sorry.intersection(slots_around(end, WIDTH).values())) if end in sorry else []
            ):
                if square not in routes:
                    routes[square] = [*routes[end], square]
                    reached.append(square)
        return reached

    ring = extend(list(routes), first)
    for _ in range(cost - 1):
        ring = extend([square for square in ring if square not in stops], later)
    bump = goal.isdisjoint(ring)
    if bump:
        taken = set(squares_in(movement.occupied(position)))
        ring = extend([square for square in ring if square in taken], later)
    return routes[next(square for square in ring if square in goal)], bump
