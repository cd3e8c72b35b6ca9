"""Shuffling a symmetric maze's walls and Homes until its routes are long and even."""

import math

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.ubuild.bits import bit, count
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.movement import all_slots, bare_slots, first_exit, open_slots
from sorrybox.games.ubuild.route_finder import RINGS, Rings, shortest_way
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH
from sorrybox.support.kernels import Struct, kernel, struct
from sorrybox.support.streams import Stream, below, uniform

# A slot's paint is a colour or one of these.
WHITE, EMPTY = 4, 5

# What one maze should be like.
BRIEF = struct(
    route=np.int64,  # steps from Home to the SORRY! space
    detour=np.int64,  # how many of them are due to white walls, which players can move
    jump=np.int64,  # the fewest steps with IGNORE WALLS, lest one lucky roll decide the game
    white=np.int64,  # walls
    colored=np.int64,  # walls, at most
    joined=np.float64,  # how much walls like to meet end to end, making corridors
    copies=np.int64,  # of each part, by the symmetry
    grid=np.int64,  # the squares
    ring=(np.int64, 2),  # the slots around the SORRY! space
)

_STEPS = 12_000
_SCATTER_TRIES = 200
_HEAT = 1.5
_NO_ROUTE = 12


@kernel
def paint_slots(board: Board, position: Position, slots: NDArray[np.int64], paint: int) -> None:
    """Put one wall, or none, in a slot and its copies. `paint` is for the first of them."""
    for copy in range(1, len(slots)):
        if paint < WHITE and slots[copy] == slots[0]:
            return  # a slot that is its own mirror image can't belong to a colour
    for copy in range(len(slots)):
        way, square = slots[copy] // SQUARES, bit(slots[copy] % SQUARES)
        position.white[way] = position.white[way] & ~square | (square if paint == WHITE else 0)
        board.colored[way] = board.colored[way] & ~square | (square if paint < WHITE else 0)
        for color in range(4):
            mine = paint < WHITE and color == paint + copy * 4 // len(slots)
            board.own[color, way] = board.own[color, way] & ~square | (square if mine else 0)


@kernel
def move_homes(board: Board, brief: Struct, color: int, squares: NDArray[np.int64]) -> None:
    for copy in range(len(squares)):
        board.home[color + copy * 4 // len(squares)] = bit(squares[copy])
    homes = board.home[0] | board.home[1] | board.home[2] | board.home[3]
    for each in range(4):
        board.enterable[each] = brief.grid & ~homes | board.home[each]


@kernel
def joints(east: int, north: int) -> int:
    """The corners at which exactly two of these walls meet."""
    above, right = east >> WIDTH, north >> 1
    some, odd = east | above | north | right, east ^ above ^ north ^ right
    return count(some & ~odd & ~(east & above & north & right))


@kernel
def route_steps(
    board: Board, position: Position, color: int, stream: Stream, way: Rings
) -> tuple[int, int, int, int]:
    """A colour's way out; and back as the walls stand, without the white ones, and with IGNORE WALLS."""
    home, free = board.home[color], open_slots(board, position, color)
    leaving = first_exit(board, position, color, home, free)
    out = shortest_way(board, color, leaving, home, board.sorry, stream, way)
    walked = shortest_way(board, color, free, board.sorry, home, stream, way)
    cleared = shortest_way(board, color, bare_slots(board, color), board.sorry, home, stream, way)
    jumped = shortest_way(board, color, all_slots(board), board.sorry, home, stream, way)
    return out, walked, cleared, jumped


@kernel
def fault(board: Board, position: Position, brief: Struct, stream: Stream, way: Rings) -> float:
    """How far a maze is from the brief, and from having equal routes of every kind for all colours."""
    homes = board.home[0] | board.home[1] | board.home[2] | board.home[3]
    if count(homes & ~board.sorry) < 4:
        return math.inf
    east, north = position.white[EAST], position.white[NORTH]
    total = 0.3 * abs(count(east) + count(north) - brief.white)
    total += 0.4 * max(0, count(board.colored[EAST]) + count(board.colored[NORTH]) - brief.colored)
    total -= brief.joined * joints(east | board.colored[EAST], north | board.colored[NORTH])
    walked_gap = cleared_gap = jumped_gap = 0
    for color in range(4 // brief.copies):
        out, walked, cleared, jumped = route_steps(board, position, color, stream, way)
        total += abs(walked - brief.route) + 0.7 * abs(brief.route - brief.detour - cleared)
        total += 2 * max(0, brief.jump - jumped) + (2 * (out - walked) if out else _NO_ROUTE)
        walked_gap, cleared_gap, jumped_gap = walked - walked_gap, cleared - cleared_gap, jumped - jumped_gap
    if brief.copies == 2:
        total += 2 * (abs(walked_gap) + abs(cleared_gap) + abs(jumped_gap))
    return float(total)


@kernel
def anneal(
    boards: NDArray[np.void],
    positions: NDArray[np.void],
    brief: Struct,
    slots: NDArray[np.int64],
    squares: NDArray[np.int64],
    stream: Stream,
) -> None:
    """Change the first board and position at random, keeping more and more only what suits the brief.

    The second of each is scratch. A row of `slots` or of `squares` is one of them with its copies.
    """
    board, position, way, least = boards[1], positions[1], np.empty(RINGS, np.int64), math.inf
    for step in range(_STEPS):
        boards[1], positions[1] = boards[0], positions[0]
        for _ in range(1 + below(stream, 3)):
            chosen, color = slots[below(stream, len(slots))], below(stream, 4 // brief.copies)
            change = uniform(stream)
            if change < 0.12:
                move_homes(board, brief, color, squares[below(stream, len(squares))])
            elif change < 0.35 or brief.ring[chosen[0] // SQUARES] & bit(chosen[0] % SQUARES):
                paint_slots(board, position, chosen, color)
            else:
                paint_slots(board, position, chosen, WHITE if change < 0.62 else EMPTY)
        faults = fault(board, position, brief, stream, way)
        if faults <= least or uniform(stream) < math.exp((least - faults) / (_HEAT * (1 - step / _STEPS))):
            boards[0], positions[0], least = boards[1], positions[1], faults


@kernel
def scatter(
    boards: NDArray[np.void],
    positions: NDArray[np.void],
    brief: Struct,
    slots: NDArray[np.int64],
    changes: int,
    stream: Stream,
) -> None:
    """Break the symmetry of a maze from `anneal` in a few single slots, where no route's length changes."""
    board, position, way = boards[1], positions[1], np.empty(RINGS, np.int64)
    for _ in range(_SCATTER_TRIES):
        boards[1], positions[1] = boards[0], positions[0]
        chosen, paint = slots[below(stream, len(slots)), :1], below(stream, EMPTY + 1)
        side, square = chosen[0] // SQUARES, bit(chosen[0] % SQUARES)
        paint_slots(board, position, chosen, paint)
        kept = position.white[side] != positions[0].white[side]
        for color in range(4):
            kept |= board.own[color, side] != boards[0].own[color, side]
        for color in range(4):
            steps = route_steps(boards[0], positions[0], color, stream, way)
            kept &= steps == route_steps(board, position, color, stream, way)
        # White walls stay, as they are what players move, and the SORRY! space keeps its coloured ones.
        needed = positions[0].white[side] | (brief.ring[side] if paint >= WHITE else 0)
        if changes and kept and not needed & square:
            boards[0], positions[0], changes = boards[1], positions[1], changes - 1
