"""A leg is one pawn's way to its next goal: how long it is, and what a single wall could do to it."""

from typing import TypeAlias

import numpy as np

from sorrybox.games.compiled import Struct, kernel, struct
from sorrybox.games.ubuild.bits import count
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.movement import open_slots, region, step
from sorrybox.games.ubuild.rules import wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH

NO_WAY = -1
MOST_WALLS = 6

LEG = struct(
    walls_key=np.int64,  # the white walls for which the rest was measured
    length=np.int64,  # as the walls stand; behind walls, as `lifted`
    lifted=np.int64,  # with the most helpful white wall taken away
    direct=np.int64,  # with IGNORE WALLS
    barriers=np.int64,  # white walls to take away before there is a way at all
    narrows=np.int64,  # slots with room for a wall that every shortest way crosses
    cuts=np.int64,  # those of them where a wall would leave no way
    detour=np.int64,  # the most that a wall in one of the others would add
    danger=np.int64,  # the steps to the last of the slots where a wall would do harm
    weak=(np.int64, 2),  # those slots
    route=np.int64,  # the squares of every shortest way
    ahead=np.int64,  # the first of those
    within=(np.int64, SQUARES + 1),  # the squares within each number of steps of the goal
)
Leg: TypeAlias = Struct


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
def find_weak_spots(
    board: Board, position: Position, color: int, start: int, east: int, north: int, leg: Leg
) -> None:
    """Follow the shortest ways from `start`, and try a wall wherever they all cross one slot."""
    room_east, room_north = wall_targets(board, position, EAST), wall_targets(board, position, NORTH)
    here = start
    for left in range(leg.length - 1, -1, -1):
        there = step(board, color, here, east, north) & leg.within[left]
        by_east = (here & there >> 1 | there & here >> 1) & east
        by_north = (here & there >> WIDTH | there & here >> WIDTH) & north
        if count(by_east) + count(by_north) == 1 and by_east & room_east | by_north & room_north:
            leg.narrows += 1
            around = walk(board, color, leg.within[left], start, east ^ by_east, north ^ by_north)
            if around == NO_WAY or left + around > leg.length:
                leg.danger = leg.length - left
                leg.weak[EAST] |= by_east
                leg.weak[NORTH] |= by_north
            if around == NO_WAY:
                leg.cuts += 1
            elif left + around - leg.length > leg.detour:
                leg.detour = left + around - leg.length
        if here == start:
            leg.ahead = there
        leg.route |= there
        here = there


@kernel
def survey(
    board: Board, position: Position, color: int, start: int, goal: int, leaving: bool, leg: Leg
) -> None:
    """Measure the leg from `start` to `goal`. A pawn `leaving` Home for the first time uses its own wall."""
    all_east, all_north = board.slots[EAST], board.slots[NORTH]
    if leaving:
        all_east &= board.own[color, EAST] | ~(start | start >> 1)
        all_north &= board.own[color, NORTH] | ~(start | start >> WIDTH)
    east = all_east & open_slots(board, position, color, EAST)
    north = all_north & open_slots(board, position, color, NORTH)
    # Slots that would be open without their white walls, and those of them that one wall move opens.
    bare_east = all_east & (~board.colored[EAST] | board.own[color, EAST])
    bare_north = all_north & (~board.colored[NORTH] | board.own[color, NORTH])
    thin_east, thin_north = bare_east & ~position.doubled[EAST], bare_north & ~position.doubled[NORTH]

    leg.barriers = leg.narrows = leg.cuts = leg.detour = leg.danger = 0
    leg.weak[EAST] = leg.weak[NORTH] = leg.route = leg.ahead = 0
    leg.direct = walk(board, color, goal, start, all_east, all_north)
    if leg.direct == NO_WAY:
        leg.direct = WIDTH
    walked, dug, steps, lifted = goal, goal, 0, NO_WAY
    while True:
        leg.within[steps] = walked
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

    if walked & start:
        leg.length, leg.lifted = steps, lifted
        find_weak_spots(board, position, color, start, east, north, leg)
        return
    leg.barriers = 1
    if lifted == NO_WAY:
        lifted = walk(board, color, goal, start, bare_east, bare_north)
        # Each wall move reaches over one thin wall, or over a barricade begun the move before.
        while leg.barriers < MOST_WALLS and not dug & start:
            over = step(board, color, dug, thin_east, thin_north)
            over |= step(board, color, walked, bare_east, bare_north)
            walked, dug = dug, region(board, position, color, dug | over)
            leg.barriers += 1
    leg.length = leg.lifted = leg.direct if lifted == NO_WAY else lifted
