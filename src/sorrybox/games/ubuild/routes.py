"""The squares that a legal move passes over, for drawing it. The steps come from the movement kernels."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild import movement
from sorrybox.games.ubuild.bits import bit
from sorrybox.games.ubuild.layout import LARGE, MAX_PIPS, PAWNS, SORRY, Board, Position
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH, slot_name, square_name
from sorrybox.support.kernels import kernel

# A search is a tree of footprints, a row each, with these columns. HOP is the slot of a wall crossed.
Prints: TypeAlias = NDArray[np.int64]
SQUARE, PREVIOUS, HOP, BUMP, SPACE, COST = range(6)
NONE = -1
MAX_PRINTS = SQUARES * (MAX_PIPS + 1)


class Way(NamedTuple):
    route: tuple[str, ...]
    hops: tuple[str, ...]
    cost: int
    bump: bool  # a free step follows the paid ones


def describe_move(state: State, color: int, pawn: int, space: int) -> dict[str, Any]:
    origin, may_tag, ways = _ways(state, color, pawn)
    way = ways[space]
    return {
        "color": COLORS[color],
        "pawn": PAWNS[pawn],
        "from": origin,
        "to": space_name(space),
        "cost": way.cost,
        "route": list(way.route),
        "hops": list(way.hops),
        "bump": way.bump,
        "tags": may_tag and space == SORRY,
    }


@lru_cache(maxsize=64)
def _ways(state: State, color: int, pawn: int) -> tuple[str, bool, dict[int, Way]]:
    """Where a pawn stands, whether it has yet to tag, and its cheapest way to each space.

    A table describes every legal move after every action, so they share one compiled search.
    """
    position, prints = state.position, np.empty((MAX_PRINTS, COST + 1), np.int64)
    count = _search(state.game.board, position, color, pawn, prints)
    found: list[Way] = []
    ways: dict[int, Way] = {}
    for square, previous, hop, bump, space, cost in prints[:count].tolist():
        route, hops = ((), ()) if previous == NONE else found[previous][:2]
        hops = hops if hop == NONE else (*hops, slot_name(hop))
        found.append(Way((*route, square_name(square)), hops, cost, bool(bump)))
        ways.setdefault(space, found[-1])
    may_tag = pawn == LARGE and not position["tagged"][color]
    return space_name(position["pawns"].item(color, pawn)), may_tag, ways


@kernel
def _search(board: Board, position: Position, color: int, pawn: int, prints: Prints) -> int:
    """Fill `prints`, cheapest first, and return their number."""
    seen, count = movement.squares_of(board, color, position.pawns[color, pawn]), 0
    for square in range(SQUARES):
        if bit(square) & seen:
            count = _add(prints, count, square, NONE, NONE)
    taken, stops = movement.occupied(position), movement.stopping_squares(board, position, color, pawn)
    later = movement.crossable(board, position, color, False)
    slots, going, ring = movement.crossable(board, position, color, True), seen, (0, count)
    for _ in range(pips_left(board, position, pawn)):
        paid, reached = _spread(board, position, color, prints, count, ring, going, seen, slots)
        ring, seen, slots, going = (count, paid), seen | reached, later, ~stops
        count, reached = _spread(board, position, color, prints, paid, ring, taken, seen, later)
        for row in range(paid, count):
            prints[row, BUMP] = 1
    for row in range(count):
        prints[row, SPACE] = movement.space_at(board, color, prints[row, SQUARE])
        goal = bit(prints[row, SQUARE])
        prints[row, COST] = movement.reach(board, position, color, pawn, MAX_PIPS, goal)[1]
    return count


@kernel
def _spread(
    board: Board,
    position: Position,
    color: int,
    prints: Prints,
    count: int,
    ring: tuple[int, int],
    going: int,
    seen: int,
    slots: tuple[int, int],
) -> tuple[int, int]:
    """Step on from the rows of `ring` that stand on `going`. Returns the new count and the squares added."""
    first, reached = count, 0
    for row in range(ring[0], ring[1]):
        here = prints[row, SQUARE]
        ahead = movement.step(board, color, bit(here) & going, slots[EAST], slots[NORTH]) & ~seen
        for there in (here + 1, here + WIDTH, here - 1, here - WIDTH):
            way, edge = EAST if abs(there - here) == 1 else NORTH, min(here, there)
            if 0 <= there < SQUARES and bit(there) & ahead & ~reached and bit(edge) & slots[way]:
                is_walled = bit(edge) & (board.colored[way] | position.white[way])
                count = _add(prints, count, there, row, way * SQUARES + edge if is_walled else NONE)
                reached |= bit(there)
    # Crossing the SORRY! space is part of the step that enters it.
    row = first
    while row < count:
        here = prints[row, SQUARE]
        for there in (here - WIDTH, here - 1, here + 1, here + WIDTH):
            is_beside = 0 <= there < SQUARES and (there // WIDTH == here // WIDTH or abs(there - here) > 1)
            if is_beside and bit(here) & board.sorry and bit(there) & board.sorry & ~reached:
                count = _add(prints, count, there, row, NONE)
                reached |= bit(there)
        row += 1
    return count, reached


@kernel
def _add(prints: Prints, count: int, square: int, previous: int, hop: int) -> int:
    prints[count, SQUARE], prints[count, PREVIOUS] = square, previous
    prints[count, HOP], prints[count, BUMP] = hop, 0
    return count + 1
