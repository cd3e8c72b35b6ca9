"""One pawn's route to its next goal: how long it is, and what a single wall could do to it."""

from typing import Annotated, TypeAlias

import numpy as np

from sorrybox.games.ubuild.bits import count, lowest
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.movement import all_slots, bare_slots, first_exit, open_slots, region
from sorrybox.games.ubuild.route_finder import RINGS, Slots, between, flood, flood_over_a_wall, step
from sorrybox.games.ubuild.rules import wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH
from sorrybox.support.kernels import Struct, kernel, struct

NO_WAY = -1
MOST_WALLS = 6
BARRIER_PIPS = 6  # roughly what it costs a pawn to be walled in

ROUTE = struct(
    walls_key=np.int64,  # the white walls for which the rest was measured; 0 if it never was
    direct=np.int64,  # the length with IGNORE WALLS
    bare=np.int64,  # with no white walls
    direct_last=np.int64,  # the squares from which a direct way enters the goal
    length=np.int64,  # as the walls stand; behind walls, as `lifted`
    lifted=np.int64,  # with the most helpful white wall taken away
    helpful=(np.int64, 2),  # the walls that are that helpful, if any helps
    run=np.int64,  # the steps to the farthest of them
    barriers=np.int64,  # white walls to take away before there is a way at all
    narrows=np.int64,  # slots with room for a wall that every shortest way crosses
    cuts=np.int64,  # those of them where a wall would leave no way
    detour=np.int64,  # the most that a wall in one of the others would add
    danger=np.int64,  # the steps to the last of the slots where a wall would do harm
    weak=(np.int64, 2),  # those slots
    squares=np.int64,  # of every shortest way
    ahead=np.int64,  # the first of those
    last=np.int64,  # and the last before the goal
    harm=(np.int8, 2 * SQUARES),  # by weak slot: the steps that a wall would add, or NO_WAY
    within=(np.int64, (2, RINGS)),  # the squares within so many steps of the goal: walking, and lifting
)
Route: TypeAlias = Annotated[Struct, ROUTE]


@kernel
def pips_for(route: Route) -> int:
    return int(route.length + BARRIER_PIPS * route.barriers)


@kernel
def distance(board: Board, color: int, slots: Slots, start: int, target: int) -> int:
    """In steps, or NO_WAY."""
    reached, steps = flood(board, color, slots, start, target, SQUARES, 0, None)
    return steps if reached & target else NO_WAY


@kernel
def find_weak_spots(
    board: Board, position: Position, color: int, start: int, free: Slots, route: Route
) -> None:
    """Follow the shortest ways from `start`, and try a wall wherever they all cross one slot."""
    room_east, room_north = wall_targets(board, position, EAST), wall_targets(board, position, NORTH)
    here = start
    for left in range(route.length - 1, -1, -1):
        there = step(board, color, free, here) & route.within[0, left]
        east, north = between(free, here, there)
        if count(east) + count(north) == 1 and east & room_east | north & room_north:
            route.narrows += 1
            walled = free[EAST] ^ east, free[NORTH] ^ north
            around = distance(board, color, walled, route.within[0, left], start)
            harm = NO_WAY if around == NO_WAY else left + around - route.length
            if harm:
                route.danger = route.length - left
                route.weak[EAST] |= east
                route.weak[NORTH] |= north
                route.harm[lowest(east) if east else SQUARES + lowest(north)] = harm
                route.cuts += harm == NO_WAY
                route.detour = harm if harm > route.detour else route.detour
        if here == start:
            route.ahead = there
        route.squares |= there
        route.last, here = here, there


@kernel
def find_helpful_walls(board: Board, color: int, start: int, free: Slots, thin: Slots, route: Route) -> None:
    """Follow the shortest ways that cross one white wall, as far as that wall."""
    here, walls = start, (thin[EAST] ^ free[EAST], thin[NORTH] ^ free[NORTH])
    for left in range(route.lifted - 1, -1, -1):
        east, north = between(walls, here, route.within[0, left])
        if east | north:
            route.helpful[EAST] |= east
            route.helpful[NORTH] |= north
            route.run = route.lifted - 1 - left
        here = step(board, color, free, here) & route.within[1, left]


@kernel
def survey_without_white_walls(
    board: Board, color: int, start: int, goal: int, every: Slots, bare: Slots, route: Route
) -> None:
    direct, cleared = distance(board, color, every, goal, start), distance(board, color, bare, goal, start)
    route.direct = WIDTH if direct == NO_WAY else direct
    route.bare = route.direct if cleared == NO_WAY else cleared
    near = flood(board, color, every, start, 0, direct - 1, 0, None)[0]
    route.direct_last = near & step(board, color, every, goal)


@kernel
def survey(board: Board, position: Position, color: int, start: int, goal: int, route: Route) -> None:
    """Measure the route from `start` to `goal`."""
    bare = first_exit(board, position, color, start, bare_slots(board, color))
    free = first_exit(board, position, color, start, open_slots(board, position, color))
    thin = (
        bare[EAST] & ~position.doubled[EAST],
        bare[NORTH] & ~position.doubled[NORTH],
    )  # one wall move opens them
    if not route.walls_key:
        every = first_exit(board, position, color, start, all_slots(board))
        survey_without_white_walls(board, color, start, goal, every, bare, route)

    route.barriers = route.narrows = route.cuts = route.detour = route.danger = route.run = 0
    route.squares = route.ahead = route.last = 0
    route.weak[EAST] = route.weak[NORTH] = route.helpful[EAST] = route.helpful[NORTH] = 0
    walked, dug, lifted = flood_over_a_wall(board, color, free, thin, goal, goal, start, route.within)
    route.length = route.lifted = lifted if dug & start else route.bare
    if dug & start and not walked & start:
        find_helpful_walls(board, color, start, free, thin, route)
        walked, more = flood(board, color, free, walked, start, SQUARES, 0, route.within[0, lifted:])
        route.length += more if walked & start else 0
    if walked & start:
        find_weak_spots(board, position, color, start, free, route)
        return
    route.barriers = 1
    # Each wall move reaches over one thin wall, or over a barricade begun the move before.
    while route.barriers < MOST_WALLS and not dug & start:
        over = step(board, color, thin, dug) | step(board, color, bare, walked)
        walked, dug = dug, region(board, position, color, dug | over)
        route.barriers += 1
