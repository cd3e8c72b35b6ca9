"""A leg is one pawn's way to its next goal: how long it is, and what a single wall could do to it."""

from typing import TypeAlias

import numpy as np

from sorrybox.games.ubuild.bits import count, lowest
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.movement import bare_slots, open_slots, region, step
from sorrybox.games.ubuild.rules import wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH
from sorrybox.support.kernels import Struct, kernel, struct

NO_WAY = -1
MOST_WALLS = 6
BARRIER_PIPS = 6  # roughly what it costs a pawn to be walled in

LEG = struct(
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
    route=np.int64,  # the squares of every shortest way
    ahead=np.int64,  # the first of those
    last=np.int64,  # and the last before the goal
    harm=(np.int8, 2 * SQUARES),  # by weak slot: the steps that a wall would add, or NO_WAY
    within=(np.int64, (SQUARES + 1, 2)),  # the squares within so many steps of the goal: walking, and lifting
)
Leg: TypeAlias = Struct


@kernel
def pips_for(leg: Leg) -> int:
    return int(leg.length + BARRIER_PIPS * leg.barriers)


@kernel
def walk(board: Board, color: int, reached: int, target: int, east: int, north: int) -> int:
    """The steps from `reached` to `target` across the given slots, or NO_WAY."""
    steps = 0
    while not reached & target:
        wider = reached | step(board, color, reached, east, north)
        if wider == reached:
            return NO_WAY
        reached = wider
        steps += 1
    return steps


@kernel
def between(here: int, there: int, east: int, north: int) -> tuple[int, int]:
    """Those of the given slots that join a square of `here` to one of `there`."""
    return (here & there >> 1 | there & here >> 1) & east, (
        here & there >> WIDTH | there & here >> WIDTH
    ) & north


@kernel
def find_weak_spots(
    board: Board, position: Position, color: int, start: int, east: int, north: int, leg: Leg
) -> None:
    """Follow the shortest ways from `start`, and try a wall wherever they all cross one slot."""
    room_east, room_north = wall_targets(board, position, EAST), wall_targets(board, position, NORTH)
    here = start
    for left in range(leg.length - 1, -1, -1):
        there = step(board, color, here, east, north) & leg.within[left, 0]
        by_east, by_north = between(here, there, east, north)
        if count(by_east) + count(by_north) == 1 and by_east & room_east | by_north & room_north:
            leg.narrows += 1
            around = walk(board, color, leg.within[left, 0], start, east ^ by_east, north ^ by_north)
            harm = NO_WAY if around == NO_WAY else left + around - leg.length
            if harm:
                leg.danger = leg.length - left
                leg.weak[EAST] |= by_east
                leg.weak[NORTH] |= by_north
                leg.harm[lowest(by_east) if by_east else SQUARES + lowest(by_north)] = harm
                leg.cuts += harm == NO_WAY
                leg.detour = harm if harm > leg.detour else leg.detour
        if here == start:
            leg.ahead = there
        leg.route |= there
        leg.last, here = here, there


@kernel
def find_helpful_walls(
    board: Board, color: int, start: int, east: int, north: int, thin_east: int, thin_north: int, leg: Leg
) -> None:
    """Follow the shortest ways that cross one white wall, as far as that wall."""
    here = start
    for left in range(leg.lifted - 1, -1, -1):
        by_east, by_north = between(here, leg.within[left, 0], thin_east ^ east, thin_north ^ north)
        if by_east | by_north:
            leg.helpful[EAST] |= by_east
            leg.helpful[NORTH] |= by_north
            leg.run = leg.lifted - 1 - left
        here = step(board, color, here, east, north) & leg.within[left, 1]


@kernel
def survey_without_white_walls(
    board: Board, color: int, start: int, goal: int, east: int, north: int, leg: Leg
) -> None:
    bare_east, bare_north = east & bare_slots(board, color, EAST), north & bare_slots(board, color, NORTH)
    direct = walk(board, color, goal, start, east, north)
    bare = walk(board, color, goal, start, bare_east, bare_north)
    leg.direct = WIDTH if direct == NO_WAY else direct
    leg.bare = leg.direct if bare == NO_WAY else bare
    near = start
    for _ in range(direct - 1):
        near |= step(board, color, near, east, north)
    leg.direct_last = near & step(board, color, goal, east, north)


@kernel
def survey(
    board: Board, position: Position, color: int, start: int, goal: int, leaving: bool, leg: Leg
) -> None:
    """Measure the leg from `start` to `goal`. A pawn `leaving` Home for the first time uses its own wall."""
    all_east, all_north = board.slots[EAST], board.slots[NORTH]
    if leaving:
        all_east &= board.own[color, EAST] | ~(start | start >> 1)
        all_north &= board.own[color, NORTH] | ~(start | start >> WIDTH)
    if not leg.walls_key:
        survey_without_white_walls(board, color, start, goal, all_east, all_north, leg)
    east = all_east & open_slots(board, position, color, EAST)
    north = all_north & open_slots(board, position, color, NORTH)
    # Slots that would be open without their white walls, and those of them that one wall move opens.
    bare_east = all_east & bare_slots(board, color, EAST)
    bare_north = all_north & bare_slots(board, color, NORTH)
    thin_east, thin_north = bare_east & ~position.doubled[EAST], bare_north & ~position.doubled[NORTH]

    leg.barriers = leg.narrows = leg.cuts = leg.detour = leg.danger = leg.run = 0
    leg.route = leg.ahead = leg.last = 0
    leg.weak[EAST] = leg.weak[NORTH] = leg.helpful[EAST] = leg.helpful[NORTH] = 0
    walked, dug, steps, lifted = goal, goal, 0, NO_WAY
    while True:
        leg.within[steps, 0], leg.within[steps, 1] = walked, dug
        if lifted == NO_WAY and dug & start:
            lifted = steps
        wider = walked | step(board, color, walked, east, north)
        deeper = dug
        if lifted == NO_WAY:
            deeper |= step(board, color, dug, east, north) | step(board, color, walked, thin_east, thin_north)
        if walked & start or (wider == walked and deeper == dug):
            break
        walked, dug = wider, deeper
        steps += 1

    leg.length = leg.lifted = leg.bare if lifted == NO_WAY else lifted
    if lifted != NO_WAY and (lifted < steps or not walked & start):
        find_helpful_walls(board, color, start, east, north, thin_east, thin_north, leg)
    if walked & start:
        leg.length = steps
        find_weak_spots(board, position, color, start, east, north, leg)
        return
    leg.barriers = 1
    # Each wall move reaches over one thin wall, or over a barricade begun the move before.
    while leg.barriers < MOST_WALLS and not dug & start:
        over = step(board, color, dug, thin_east, thin_north)
        over |= step(board, color, walked, bare_east, bare_north)
        walked, dug = dug, region(board, position, color, dug | over)
        leg.barriers += 1
