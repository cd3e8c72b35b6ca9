"""Where a pawn can go. Each step of a search moves a whole set of squares at once."""

import numpy as np

from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit, without_lowest
from sorrybox.games.ubuild.layout import HOME, LARGE, SORRY, Board, Position, Red
from sorrybox.games.ubuild.squares import EAST, NORTH, WIDTH
from sorrybox.support.kernels import kernel


@kernel
def squares_of(board: Board, color: int, space: int) -> int:
    if space == HOME:
        return int(board.home[color])
    return int(board.sorry) if space == SORRY else bit(space)


@kernel
def space_at(board: Board, color: int, square: int) -> int:
    if bit(square) & board.home[color]:
        return HOME
    return SORRY if bit(square) & board.sorry else square


@kernel
def one_a_space(board: Board, squares: int) -> int:
    """`squares` with the SORRY! space counted once."""
    return squares & ~without_lowest(board.sorry)


@kernel
def occupied(position: Position) -> int:
    """Homes and the SORRY! space hold any number of pawns, so they never count."""
    squares = 0
    for color in range(4):
        for pawn in range(3):
            if position.pawns[color, pawn] < HOME:
                squares |= bit(position.pawns[color, pawn])
    return squares


@kernel
def bare_slots(board: Board, color: int, way: int) -> int:
    """The slots that a colour could cross if there were no white walls."""
    return int(board.slots[way] & (~board.colored[way] | board.own[color, way]))


@kernel
def open_slots(board: Board, position: Position, color: int, way: int) -> int:
    """A pawn crosses a slot that is empty, or holds only a wall of its own colour."""
    return int(bare_slots(board, color, way) & ~position.white[way])


@kernel
def step(board: Board, color: int, squares: int, east: int, north: int) -> int:
    """The spaces one step from `squares`, across the given slots."""
    word = np.int64(squares)  # uncompiled, a Python integer would outgrow 64 bits
    reached = (word & east) << 1 | (word >> 1) & east | (word & north) << WIDTH | (word >> WIDTH) & north
    if reached & board.sorry:
        reached |= board.sorry
    return int(reached & board.enterable[color])


@kernel
def waits_at_home(position: Position, color: int) -> bool:
    """The large pawn is on Home and its colour's first turn isn't over."""
    return bool(not position.started[color] and position.pawns[color, LARGE] == HOME)


@kernel
def crossable(board: Board, position: Position, color: int, first_step: bool) -> tuple[int, int]:
    """The EAST and NORTH slots that a pawn may cross this turn."""
    if position.phase != Phase.ROLL and position.red == Red.IGNORE:
        east, north = board.slots[EAST], board.slots[NORTH]
    else:
        east, north = open_slots(board, position, color, EAST), open_slots(board, position, color, NORTH)
    if first_step and waits_at_home(position, color):
        return east & board.own[color, EAST], north & board.own[color, NORTH]
    return east, north


@kernel
def stopping_squares(board: Board, position: Position, color: int, pawn: int) -> int:
    """A small pawn stops on entering Home; a large one on entering SORRY!, until it has tagged."""
    if pawn != LARGE:
        return int(board.home[color])
    return 0 if position.tagged[color] else int(board.sorry)


@kernel
def reach(board: Board, position: Position, color: int, pawn: int, pips: int, goal: int) -> tuple[int, int]:
    """Where a move of at most `pips` can end, and the cost of ending on `goal` (0 if it can't).

    The search stops as soon as it finds `goal`, so pass no squares for it to get every end.
    """
    origin = squares_of(board, color, position.pawns[color, pawn])
    taken = occupied(position)
    stops = stopping_squares(board, position, color, pawn)
    east, north = crossable(board, position, color, True)
    ring = step(board, color, origin, east, north) & ~origin
    east, north = crossable(board, position, color, False)
    seen, ends = origin, 0
    for cost in range(1, pips + 1):
        bumped = step(board, color, ring & taken, east, north)
        ends |= (ring | bumped) & ~taken & ~origin
        if ends & goal:
            return ends, cost
        seen |= ring
        ring = step(board, color, ring & ~stops, east, north) & ~seen
        if not ring:
            break
    return ends, 0


@kernel
def region(board: Board, position: Position, color: int, squares: int) -> int:
    """Everywhere that a colour could walk to from `squares`, were no wall moved or ignored."""
    east, north = open_slots(board, position, color, EAST), open_slots(board, position, color, NORTH)
    while True:
        wider = squares | step(board, color, squares, east, north)
        if wider == squares:
            return squares
        squares = wider
