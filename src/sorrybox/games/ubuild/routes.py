"""The squares that a legal move passes over, for drawing it. The steps come from the movement kernels."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.compiled import kernel
from sorrybox.games.ubuild import movement
from sorrybox.games.ubuild.bits import bit
from sorrybox.games.ubuild.layout import LARGE, MAX_PIPS, PAWNS, SORRY, Board, Position
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import (
    SQUARES,
    WIDTH,
    slot_name,
    slot_set,
    slots_around,
    square_name,
    squares_in,
)

_AROUND = [tuple(slots_around(square, WIDTH).items()) for square in range(SQUARES)]
_BETWEEN = {(square, other): slot for square in range(SQUARES) for slot, other in _AROUND[square]}


class Way(NamedTuple):
    squares: tuple[int, ...]
    cost: int
    bump: bool  # a free step follows the paid ones


def describe_move(state: State, color: int, pawn: int, space: int) -> dict[str, Any]:
    position, way = state.position, _ways(state, color, pawn)[space]
    crossed, walls = map(_BETWEEN.__getitem__, pairwise(way.squares)), _walls(state)
    return {
        "color": COLORS[color],
        "pawn": PAWNS[pawn],
        "from": space_name(position["pawns"].item(color, pawn)),
        "to": space_name(space),
        "cost": way.cost,
        "route": list(map(square_name, way.squares)),
        "hops": [slot_name(slot) for slot in crossed if walls >> slot & 1],
        "bump": way.bump,
        "tags": pawn == LARGE and space == SORRY and not position["tagged"][color],
    }


@lru_cache(maxsize=8)
def _walls(state: State) -> int:
    return slot_set(state.game.board["colored"].tolist()) | slot_set(state.position["white"].tolist())


@kernel
def _price(board: Board, position: Position, color: int, pawn: int, prices: NDArray[np.int64]) -> None:
    """Each square's space and the cost of ending there. Calling a kernel costs more than running it."""
    for square in range(SQUARES):
        prices[square, 0] = movement.space_at(board, color, square)
        prices[square, 1] = movement.reach(board, position, color, pawn, MAX_PIPS, bit(square))[1]


@lru_cache(maxsize=64)
def _ways(state: State, color: int, pawn: int) -> dict[int, Way]:
    """The cheapest way to each space. A table describes every legal move, so they share one search."""
    board, position = state.game.board, state.position
    sorry, enterable, taken = int(board["sorry"]), int(board["enterable"][color]), movement.occupied(position)
    stops = movement.stopping_squares(board, position, color, pawn)
    first, later = (slot_set(movement.crossable(board, position, color, out)) for out in (True, False))
    origin = movement.squares_of(board, color, position["pawns"][color, pawn])

    def beyond(ring: dict[int, tuple[int, ...]], slots: int) -> dict[int, tuple[int, ...]]:
        reached: dict[int, tuple[int, ...]] = {}
        for end, route in ring.items():
            for slot, square in _AROUND[end]:
                if slots >> slot & enterable >> square & 1 and square not in seen:
                    reached.setdefault(square, (*route, square))
        # Crossing the SORRY! space is part of the step that enters it.
        inside = [square for square in reached if sorry >> square & 1]
        for end in inside:
            for square in sorted(other for _, other in _AROUND[end]):
                if sorry >> square & 1 and square not in reached:
                    reached[square] = (*reached[end], square)
                    inside.append(square)
        return reached

    _price(board, position, color, pawn, prices := np.empty((SQUARES, 2), np.int64))
    spaces, costs = prices.T.tolist()
    ways: dict[int, Way] = {}
    ring: dict[int, tuple[int, ...]] = {square: (square,) for square in squares_in(origin)}
    seen = set(ring)
    for paid in range(pips_left(board, position, pawn)):
        ring = beyond(ring, later if paid else first)
        seen.update(ring)
        bumped = beyond({square: route for square, route in ring.items() if taken >> square & 1}, later)
        for is_bump, routes in enumerate((ring, bumped)):
            for square, route in routes.items():
                if spaces[square] not in ways:
                    ways[spaces[square]] = Way(route, costs[square], bool(is_bump))
        ring = {square: route for square, route in ring.items() if not stops >> square & 1}
    return ways
