"""Where a pawn can go: the slots that it may cross, the squares that stop it, and the pawns that it hops."""

import numpy as np

from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit, without_lowest
from sorrybox.games.ubuild.layout import HOME, LARGE, SORRY, Board, Position, Red
from sorrybox.games.ubuild.route_finder import Rings, Slots, flood, shortest_way, step
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH, square_bits
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream

# By space. Homes and the SORRY! space hold any number of pawns, so one there takes up no square.
_TAKES_UP = np.array([*(square_bits([square]) for square in range(SQUARES)), 0, 0], np.int64)


@kernel
def squares_of(board: Board, color: int, space: int) -> int:
    # With no branch, at which the processor could only guess.
    shared = board.home[color] * (space == HOME) | board.sorry * (space == SORRY)
    return int(shared | _TAKES_UP[np.uint64(space)])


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
    squares = 0
    for color in range(4):
        for pawn in range(3):
            squares |= _TAKES_UP[np.uint64(position.pawns[color, pawn])]
    return int(squares)


@kernel
def bare_slots(board: Board, color: int) -> Slots:
    """The slots that a colour could cross if there were no white walls."""
    east = board.slots[EAST] & (~board.colored[EAST] | board.own[color, EAST])
    return east, board.slots[NORTH] & (~board.colored[NORTH] | board.own[color, NORTH])


@kernel
def open_slots(board: Board, position: Position, color: int) -> Slots:
    """A pawn crosses a slot that is empty, or holds only a wall of its own colour."""
    east, north = bare_slots(board, color)
    return east & ~position.white[EAST], north & ~position.white[NORTH]


@kernel
def all_slots(board: Board) -> Slots:
    return board.slots[EAST], board.slots[NORTH]


@kernel
def waits_at_home(position: Position, color: int) -> bool:
    """The large pawn is on Home and its colour's first turn isn't over."""
    return bool(not position.started[color] and position.pawns[color, LARGE] == HOME)


@kernel
def first_exit(board: Board, position: Position, color: int, origin: int, slots: Slots) -> Slots:
    """The `slots` left to a pawn on `origin`. On its first turn, it leaves Home only over its own wall."""
    if not waits_at_home(position, color) or origin != board.home[color]:
        return slots
    east = slots[EAST] & (board.own[color, EAST] | ~(origin | origin >> 1))
    return east, slots[NORTH] & (board.own[color, NORTH] | ~(origin | origin >> WIDTH))


@kernel
def crossable(board: Board, position: Position, color: int) -> Slots:
    """The slots that this turn's red die leaves open to a colour."""
    ignoring = position.phase != Phase.ROLL and position.red == Red.IGNORE
    return all_slots(board) if ignoring else open_slots(board, position, color)


@kernel
def stopping_squares(board: Board, position: Position, color: int, pawn: int) -> int:
    """A small pawn stops on entering Home; a large one on entering SORRY!, until it has tagged."""
    if pawn != LARGE:
        return int(board.home[color])
    return 0 if position.tagged[color] else int(board.sorry)


@kernel
def landings(board: Board, color: int, slots: Slots, walked: int, taken: int) -> int:
    """Where moves that pay for the squares `walked` can end: from another pawn's, the next step is free."""
    return (walked | step(board, color, slots, walked & taken)) & ~taken


@kernel
def reach(board: Board, position: Position, color: int, pawn: int, pips: int, goal: int) -> tuple[int, int]:
    """Where a move of at most `pips` can end, and the cost of ending on `goal` (0 if it can't).

    The search stops as soon as it finds `goal`, so pass no squares for it to get every end.
    """
    origin = squares_of(board, color, position.pawns[color, pawn])
    slots = first_exit(board, position, color, origin, crossable(board, position, color))
    taken, stops = occupied(position) & ~origin, stopping_squares(board, position, color, pawn) & ~origin
    paid_for = goal | step(board, color, slots, goal) & taken if goal else 0
    walked, cost = flood(board, color, slots, origin, paid_for, pips, stops, None)
    ends = landings(board, color, slots, walked, taken) & ~origin
    return ends, cost if ends & goal else 0


@kernel
def reach_by_cost(
    board: Board, position: Position, color: int, pawn: int, pips: int, rings: Rings
) -> tuple[int, int, Slots]:
    """One flood for every number of pips: `rings` gets a row of the squares paid for, and one of the ends.

    Returns the last number that adds any, the stopping squares, and the slots that may be crossed.
    """
    origin = squares_of(board, color, position.pawns[color, pawn])
    slots = first_exit(board, position, color, origin, crossable(board, position, color))
    taken, stops = occupied(position) & ~origin, stopping_squares(board, position, color, pawn) & ~origin
    most = flood(board, color, slots, origin, 0, pips, stops, rings[0])[1]
    for cost in range(most + 1):
        rings[1, cost] = landings(board, color, slots, rings[0, cost], taken) & ~origin
    return most, stops, slots


@kernel
def region(board: Board, position: Position, color: int, squares: int) -> int:
    """Everywhere that a colour could walk to from `squares`, were no wall moved or ignored."""
    return flood(board, color, open_slots(board, position, color), squares, 0, SQUARES, 0, None)[0]


@kernel
def trace(
    board: Board, position: Position, color: int, start: int, end: int, stream: Stream, way: Rings
) -> int:
    """The `shortest_way` between two spaces this turn, whatever the pips and the other pawns."""
    origin, goal = squares_of(board, color, start), squares_of(board, color, end)
    slots = first_exit(board, position, color, origin, crossable(board, position, color))
    return shortest_way(board, color, slots, origin, goal, stream, way)
