"""A U-Build pawn's way to its next goal as the walls stand, whatever the roll and the other pawns."""

from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.layout import LARGE, PAWNS, Board, Position, Red
from sorrybox.games.ubuild.movement import all_slots, bare_slots, first_exit, open_slots, region, squares_of
from sorrybox.games.ubuild.route_finder import RINGS, Rings, Slots, flood, step
from sorrybox.games.ubuild.squares import (
    EAST,
    NORTH,
    SQUARES,
    WIDTH,
    read_square,
    slot_between,
    slot_bits,
    slots_around,
    slots_in,
    square_name,
    squares_in,
)
from sorrybox.support.kernels import kernel


class Way(NamedTuple):
    goal: str  # "sorry" for a large pawn that has yet to tag, else "home"
    steps: int | None  # None if the pawn is walled in
    squares: list[str]  # from the pawn's own; crossing the SORRY! space adds a square, but no step
    walls: int  # the fewest white walls that it would have to cross, a barricade counting as one
    direct: int  # its steps with IGNORE WALLS


def way_of(state: State, color: str, pawn: str) -> Way:
    rings = np.empty(RINGS, np.int64)
    number = COLORS.index(color)
    origin, steps, slots, walls, direct = _chart(
        state.game.board, state.position, number, PAWNS.index(pawn), 0, 0, rings
    )
    goal = "sorry" if pawn == "large" and not state.position["tagged"][number] else "home"
    if walls:
        return Way(goal, None, [], walls, direct)
    sorry, crossable = squares_in(state.game.board.sorry), set(slots_in(slots))
    space, squares = squares_in(origin), list[int]()
    for ring in rings[:steps][::-1].tolist():
        nearer = squares_in(ring)
        here, there = next(
            (here, there)
            for here in space
            for slot, there in slots_around(here, WIDTH).items()
            if slot in crossable and there in nearer
        )
        squares += [there] if squares[-1:] == [here] else [here, there]
        space = sorry if there in sorry else [there]
    return Way(goal, steps, list(map(square_name, squares)), 0, direct)


def can_be_shut(state: State, color: str, pawn: str) -> bool:
    """Whether the pawn's way is open, and one more white wall could leave it none."""
    board, rings = state.game.board, np.empty(RINGS, np.int64)
    if not board.red_chance[Red.WALL]:
        return False
    taken = () if board.barricades else slots_in(board.colored.tolist())
    who, sorry = (COLORS.index(color), PAWNS.index(pawn)), set(squares_in(board.sorry))
    for sides in pairwise(map(read_square, way_of(state, color, pawn).squares)):
        if not sorry.issuperset(sides) and (slot := cast(int, slot_between(*sides))) not in taken:
            east, north = slot_bits([slot])
            if _chart(board, state.position, *who, east, north, rings)[3]:
                return True
    return False


@kernel
def _chart(
    board: Board, position: Position, color: int, pawn: int, east: int, north: int, rings: Rings
) -> tuple[int, int, Slots, int, int]:
    """Fill `rings` from the pawn's goal, with the slots `east` and `north` closed.

    Returns the pawn's squares, its steps, the slots that it may cross, and a Way's `walls` and `direct`.
    """
    origin = squares_of(board, color, position.pawns[color, pawn])
    goal = board.sorry if pawn == LARGE and not position.tagged[color] else board.home[color]
    free = open_slots(board, position, color)
    free = free[EAST] & ~east, free[NORTH] & ~north
    slots = first_exit(board, position, color, origin, free)
    reached, steps = flood(board, color, slots, goal, origin, SQUARES, 0, rings)
    if not reached & origin:  # The duty to leave over one's own wall lapses.
        slots = free
        reached, steps = flood(board, color, slots, goal, origin, SQUARES, 0, rings)
    walls, bare = 0, bare_slots(board, color)
    while not reached & origin and walls < SQUARES:
        reached = region(board, position, color, reached | step(board, color, bare, reached))
        walls += 1
    direct = flood(board, color, all_slots(board), goal, origin, SQUARES, 0, None)[1]
    return origin, steps, slots, walls, direct
