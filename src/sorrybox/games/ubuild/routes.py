"""The squares that a legal move passes over, for drawing it: one way through the route finder's rings."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from sorrybox.games.base import Action, State
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.layout import HOME, LARGE, MAX_PIPS, PAWNS, SORRY, Board, Position, decode
from sorrybox.games.ubuild.movement import reach_by_cost
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.route_finder import Rings
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import (
    EAST,
    NORTH,
    SQUARES,
    WIDTH,
    slot_name,
    slots_around,
    square_name,
    squares_in,
)
from sorrybox.support.kernels import kernel

# A square, with the names of the squares on the way to it and of the walls crossed.
Trail: TypeAlias = tuple[int, list[str], list[str]]
# By space: a trail, its cost, and whether a free step follows the paid ones.
Ways: TypeAlias = dict[int, tuple[Trail, int, bool]]

# By square, for each beside it: its number, its bit and its name; the slot's word, bit and name.
_BESIDE = [
    [
        (there, 1 << there, square_name(there), slot // SQUARES, 1 << slot % SQUARES, slot_name(slot))
        for slot, there in slots_around(square, WIDTH).items()
    ]
    for square in range(SQUARES)
]


def describe_moves(state: State, moves: Iterable[Action]) -> list[dict[str, Any]]:
    """Each legal move's details. A table asks for all after every action, so a pawn's share a flood."""
    described, flooded, seat = [], None, state.player
    for action in moves:
        _, color, pawn, space = decode(action.code)
        if flooded != (color, pawn):
            flooded, (origin, may_tag, ways) = (color, pawn), _ways(state, color, pawn)
        (_, route, hops), cost, bump = ways[space]
        described.append(
            {
                "kind": "move",
                "action": str(action),
                "seat": seat,
                "color": COLORS[color],
                "pawn": PAWNS[pawn],
                "from": origin,
                "to": space_name(space),
                "cost": cost,
                "route": route,
                "hops": hops,
                "bump": bump,
                "tags": may_tag and space == SORRY,
            }
        )
    return described


def _ways(state: State, color: int, pawn: int) -> tuple[str, bool, Ways]:
    """Where a pawn stands, whether it has yet to tag, and its cheapest way to each space."""
    rings = np.empty((2, MAX_PIPS + 1), np.int64)
    found = _flood(state.game.board, state.position, color, pawn, rings)
    most, start, may_tag, home, sorry, stops, slots, walls = found
    walked, ends = rings.tolist()
    ring: list[Trail] = [(square, [square_name(square)], []) for square in squares_in(walked[0])]
    ways: Ways = {start: (ring[0], 0, False)}

    def step_on(staying: int, onto: int, cost: int, bump: bool) -> list[Trail]:
        """Lead one trail of `ring` to each square of `onto`. None goes on from `staying`."""
        onward = []
        for here, route, hops in ring:
            for there, square, name, way, slot, wall in () if staying >> here & 1 else _BESIDE[here]:
                if onto & square and slots[way] & slot:
                    onto ^= square
                    onward.append(
                        trail := (there, [*route, name], [*hops, wall] if walls[way] & slot else hops)
                    )
                    space = HOME if square & home else SORRY if square & sorry else there
                    if space not in ways:
                        ways[space] = trail, cost, bump
        return onward

    fresh = 0
    for cost in range(1, most + 1):
        if fresh & sorry & ~stops:
            ring = _cross(ring, sorry)
        fresh = walked[cost] & ~walked[cost - 1]
        if not fresh:
            break
        ring = step_on(stops, fresh, cost, False)
        if bumped := ends[cost] & ~walked[cost]:
            step_on(ends[cost], bumped, cost, True)
    return space_name(start), may_tag, ways


def _cross(ring: list[Trail], sorry: int) -> list[Trail]:
    """Crossing the SORRY! space is part of the step that enters it."""
    rest = sorry & ~sum(1 << here for here, _, _ in ring)
    for here, route, hops in ring:
        for there, square, name, _, _, _ in sorted(_BESIDE[here]) if sorry >> here & 1 else ():
            if rest & square:
                rest ^= square
                ring.append((there, [*route, name], hops))
    return ring


@kernel
def _flood(board: Board, position: Position, color: int, pawn: int, rings: Rings) -> tuple[Any, ...]:
    """All that `_ways` needs, in one call."""
    most, stops, slots = reach_by_cost(board, position, color, pawn, pips_left(board, position, pawn), rings)
    start, may_tag = position.pawns[color, pawn], pawn == LARGE and not position.tagged[color]
    walls = board.colored[EAST] | position.white[EAST], board.colored[NORTH] | position.white[NORTH]
    return most, start, may_tag, board.home[color], board.sorry, stops, slots, walls
