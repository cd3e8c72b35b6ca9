"""All of one colour's routes: what they need together, and what one wall could do to them all.

There are four: the large pawn's, the nearer and the farther small pawn's, and the one from the SORRY! space
to Home. The last is still to be run before the tag, and is what the Claw can cost after it.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.pawn_route import BARRIER_PIPS, NO_WAY, ROUTE, Route, pips_for, survey
from sorrybox.games.ubuild.bits import bit, lowest, without_lowest
from sorrybox.games.ubuild.layout import LARGE, SORRY, Board, Position
from sorrybox.games.ubuild.movement import squares_of, waits_at_home
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel

Routes: TypeAlias = tuple[Route, Route, Route, Route]
BACK = 3  # in place of a pawn: the last route
NO_SLOT = -1
# The walls as they stand, and once the colour has lifted the one that helps it most.
STANDING, EASED = range(2)

_LEAVING = SORRY + 1  # in place of a space: Home, before the colour's first turn
_LONGEST_DETOUR = 8  # a pawn would rather wait for a roll that lifts or ignores the wall


def new_route_cache() -> NDArray[np.void]:
    """Room for the routes last measured: STANDING or EASED, by colour, by goal and by start."""
    cache = np.empty((2, 4, 2, _LEAVING + 1), ROUTE)
    cache["walls_key"] = 0
    return cache


@kernel
def route_of(
    board: Board, position: Position, color: int, pawn: int, walls: int, page: int, cache: NDArray[np.void]
) -> Route:
    """One route, from that `page` of the cache if it is there. `walls` is the position's `walls_key`."""
    space = SORRY if pawn == BACK else position.pawns[color, pawn]
    homeward = pawn != LARGE or position.tagged[color] != 0
    leaving = pawn == LARGE and waits_at_home(position, color)
    route = cache[page, color, int(homeward), _LEAVING if leaving else space]
    if route.walls_key != walls:
        start, goal = squares_of(board, color, space), board.home[color] if homeward else board.sorry
        survey(board, position, color, start, goal, route)
        route.walls_key = walls
    return route


@kernel
def pips_to_go(routes: Routes, counted: int) -> int:
    """Roughly what the first `counted` routes need."""
    pips = 0
    for which in range(counted):
        pips += pips_for(routes[which])
    return pips


@kernel
def best_lift(routes: Routes, counted: int) -> int:
    """The slot whose wall holds up the first `counted` routes most, or NO_SLOT."""
    best, most = NO_SLOT, 0
    for way in range(2):
        walls = (
            routes[0].helpful[way] | routes[1].helpful[way] | routes[2].helpful[way] | routes[3].helpful[way]
        )
        while walls:
            square, gain = lowest(walls), 0
            walls = without_lowest(walls)
            for which in range(4):
                route = routes[which]
                if route.helpful[way] & bit(square):
                    # A route that only the Claw would bring back breaks ties.
                    gain += (pips_for(route) - route.lifted) * (8 if which < counted else 1)
            if gain > most:
                best, most = way * SQUARES + square, gain
    return best


@kernel
def worst_wall(routes: Routes, counted: int) -> tuple[int, int]:
    """The most pips that one more wall could cost the first `counted` routes, and how many it would close."""
    worst = (0, 0)
    for way in range(2):
        slots = routes[0].weak[way] | routes[1].weak[way] | routes[2].weak[way] | routes[3].weak[way]
        while slots:
            square, pips, closed = lowest(slots), 0, 0
            slots = without_lowest(slots)
            for which in range(counted):
                if routes[which].weak[way] & bit(square):
                    harm = int(routes[which].harm[way * SQUARES + square])
                    closed += harm == NO_WAY
                    pips += BARRIER_PIPS if harm == NO_WAY else min(harm, _LONGEST_DETOUR)
            if pips > worst[0] or (pips == worst[0] and closed > worst[1]):
                worst = (pips, closed)
    return worst
