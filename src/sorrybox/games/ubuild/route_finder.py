"""The one route finder: the rings of squares at each cost, and a way back through them.

Each step moves a whole set of squares at once. Which slots may be crossed is for the caller to say.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.ubuild.bits import bit, count, nth
from sorrybox.games.ubuild.layout import Board
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below

# A set of slots, as a word for EAST and one for NORTH.
Slots: TypeAlias = tuple[int, int]

# Entry `n` holds the squares within `n` steps. RINGS entries are room enough for any flood.
Rings: TypeAlias = NDArray[np.int64]
RINGS = SQUARES + 1


@kernel
def step(board: Board, color: int, slots: Slots, squares: int) -> int:
    """The spaces one step from `squares`."""
    east, north = slots[EAST], slots[NORTH]
    word = np.int64(squares)  # uncompiled, a Python integer would outgrow 64 bits
    reached = (word & east) << 1 | (word >> 1) & east | (word & north) << WIDTH | (word >> WIDTH) & north
    enterable = board.enterable[color]
    return int(reached & enterable | (board.sorry & enterable if reached & board.sorry else 0))


@kernel
def between(slots: Slots, here: int, there: int) -> Slots:
    """Those of `slots` that join a square of `here` to one of `there`."""
    east, north = here & there >> 1 | there & here >> 1, here & there >> WIDTH | there & here >> WIDTH
    return east & slots[EAST], north & slots[NORTH]


@kernel
def flood(
    board: Board,
    color: int,
    slots: Slots,
    reached: int,
    target: int,
    limit: int,
    stops: int,
    rings: Rings | None,
) -> tuple[int, int]:
    """Widen `reached` until it meets `target`, has taken `limit` steps or can grow no more.

    No way goes on from `stops`. Returns the squares reached, and the steps taken.
    """
    steps = 0
    while True:
        if rings is not None:
            rings[steps] = reached
        if reached & target or steps >= limit:
            return reached, steps
        wider = reached | step(board, color, slots, reached & ~stops)
        if wider == reached:
            return reached, steps
        reached = wider
        steps += 1


@kernel
def flood_over_a_wall(
    board: Board, color: int, slots: Slots, once: Slots, near: int, far: int, target: int, rings: Rings | None
) -> tuple[int, int, int]:
    """Two floods in step: `near` crosses `slots`, and `far`, which ends at `target`, also one of `once`.

    `rings` has a row for each. Returns both, and the steps taken.
    """
    steps = 0
    while True:
        if rings is not None:
            rings[0, steps], rings[1, steps] = near, far
        if far & target:
            return near, far, steps
        wider = near | step(board, color, slots, near)
        farther = far | step(board, color, slots, far) | step(board, color, once, near)
        if wider == near and farther == far:
            return near, far, steps
        near, far = wider, farther
        steps += 1


@kernel
def deciding_slots(
    board: Board, color: int, slots: Slots, rings: Rings, goal: int, steps: int, opening: bool
) -> Slots:
    """The slots that could change a shortest way of `steps`, from its origin's `rings` to `goal`.

    With `opening`, those that would make a shorter way; without, those that every such way crosses.
    """
    tried = (board.slots[EAST], board.slots[NORTH]) if opening else slots
    east = north = 0
    for back in range(steps - opening - 1, -1, -1):
        crossing = between(tried, goal, rings[min(back, RINGS - 1)])
        if opening or count(crossing[EAST]) + count(crossing[NORTH]) == 1:
            east, north = east | crossing[EAST], north | crossing[NORTH]
        goal |= step(board, color, slots, goal)
    return east, north


@kernel
def shortest_way(
    board: Board, color: int, slots: Slots, origin: int, goal: int, stream: Stream, way: Rings
) -> int:
    """Count the steps of a shortest way, 0 if there is none, and write the square of step `n` at `way[n]`.

    `stream` picks among equally short ways.
    """
    reached, steps = flood(board, color, slots, origin, goal, SQUARES, 0, way)
    if not reached & goal:
        return 0
    for back in range(steps, 0, -1):
        choices = way[back] & ~way[back - 1] & goal
        way[back] = square = nth(choices, below(stream, count(choices)))
        goal = step(board, color, slots, board.sorry if bit(square) & board.sorry else bit(square))
    return steps
