"""A line is a way to play a turn, or its first part: a row of actions from one of a batch of positions."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.promising_moves import promising
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit, lowest, without_lowest
from sorrybox.games.ubuild.layout import (
    LARGE,
    MOVE,
    WALL,
    Board,
    Position,
    decode,
    encode,
)
from sorrybox.games.ubuild.movement import reach, squares_of
from sorrybox.games.ubuild.rules import (
    MAX_LISTED,
    are_twins,
    destinations,
    list_claws,
    list_ends,
    may_move_wall,
    pips_left,
    wall_targets,
)
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, move_pawn, play, spend_red_die
from sorrybox.support.kernels import kernel

# The columns: the index of the starting position, the number of actions, and the actions.
ORIGIN, LENGTH, ACTIONS = range(3)
COLUMNS = ACTIONS + 5  # the red die and four moves, as the large pawn moves again after a tag
Lines: TypeAlias = NDArray[np.int64]

# A wall is chosen in two halves. Until its target is, it waits in this slot, which no maze has.
IN_HAND = 2 * SQUARES
EVERY_SLOT = -1
UNPLAYABLE = -1

# The ways to extend a line. ADVANCES are the MOVES that look promising, and OPENINGS the LIFTS that let one
# of the player's pawns go somewhere new.
MOVES, ADVANCES, CLAWS, LIFTS, OPENINGS, PLACINGS = range(6)


def empty_lines(origins: NDArray[np.int64]) -> Lines:
    lines = np.zeros((len(origins), COLUMNS), np.int64)
    lines[:, ORIGIN] = origins
    return lines


@kernel
def follow(board: Board, position: Position, lines: Lines, line: int) -> int:
    """Play a line on `position`, and count the turn's pips. A wall put down since may make it UNPLAYABLE."""
    pips = position.pips - pips_left(board, position, LARGE)
    for column in range(ACTIONS, ACTIONS + lines[line, LENGTH]):
        kind, first, second, third = decode(lines[line, column])
        if kind == MOVE:
            goal = squares_of(board, first, third)
            cost = reach(board, position, first, second, pips_left(board, position, second), goal)[1]
            if not cost:
                return UNPLAYABLE
            # Counted before the move, as a win clears the turn.
            position.spent[second] += cost
            pips = position.pips - pips_left(board, position, LARGE)
            move_pawn(board, position, first, second, third, 0)
        elif kind == WALL and second == IN_HAND:
            lift_wall(position, first)
            spend_red_die(position)
        else:
            play(board, position, lines[line, column])
    return int(pips)


@kernel
def play_each(board: Board, positions: NDArray[np.void], actions: NDArray[np.int64]) -> None:
    for row in range(len(positions)):
        play(board, positions[row], actions[row])


@kernel
def opens_a_way(board: Board, position: Position, slot: int) -> bool:
    way, changed = slot // SQUARES, False
    white, doubled = position.white[way], position.doubled[way]
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        for pawn in range(3):
            before = reach(board, position, color, pawn, position.pips, 0)[0]
            lift_wall(position, slot)
            changed |= reach(board, position, color, pawn, position.pips, 0)[0] != before
            position.white[way], position.doubled[way] = white, doubled
    return changed


@kernel
def list_moves(board: Board, position: Position, how: int, actions: NDArray[np.int64]) -> int:
    found = 0
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        for pawn in range(2 if are_twins(position, color) else 3):
            ends = destinations(board, position, color, pawn)
            if ends and how == ADVANCES:
                ends &= promising(board, position, color, pawn)
            found = list_ends(board, color, pawn, ends, actions, found)
    return found


@kernel
def list_lifts(board: Board, position: Position, how: int, actions: NDArray[np.int64]) -> int:
    found = 0
    if may_move_wall(position):
        for way in range(2):
            walls = position.white[way]
            while walls:
                slot, walls = way * SQUARES + lowest(walls), without_lowest(walls)
                actions[found] = encode(WALL, slot, IN_HAND, 0)
                found += how == LIFTS or opens_a_way(board, position, slot)
    return found


@kernel
def list_placings(
    board: Board, position: Position, source: int, slots: NDArray[np.int64], actions: NDArray[np.int64]
) -> int:
    """The ways to put the wall lifted from `source` in one of `slots`."""
    found = 0
    for way in range(2):
        targets = wall_targets(board, position, way) & slots[way]
        while targets:
            slot, targets = way * SQUARES + lowest(targets), without_lowest(targets)
            actions[found] = encode(WALL, source, slot, 0)
            found += slot != source
    return found


@kernel
def extend(
    board: Board,
    starts: NDArray[np.void],
    lines: Lines,
    how: int,
    slots: NDArray[np.int64],
    trial: NDArray[np.void],
    actions: NDArray[np.int64],
    children: Lines,
) -> tuple[int, int]:
    """Fill `children` with lines one action longer, or with a wall put down in one of its origin's `slots`.

    Returns how many of `lines` there was room for, and how many children they have.
    """
    found, position = 0, trial[0]
    for line in range(len(lines)):
        if found + MAX_LISTED > len(children):
            return line, found
        origin, length, listed = lines[line, ORIGIN], lines[line, LENGTH], 0
        trial[0], changed = starts[origin], ACTIONS + length
        follow(board, position, lines, line)
        if how == PLACINGS:
            changed = ACTIONS if decode(lines[line, ACTIONS])[0] == WALL else changed - 1
            listed = list_placings(board, position, decode(lines[line, changed])[1], slots[origin], actions)
        elif position.phase == Phase.PLAY and how <= ADVANCES:
            listed = list_moves(board, position, how, actions)
        elif position.phase == Phase.PLAY and how == CLAWS:
            listed = list_claws(board, position, actions, 0)
        elif position.phase == Phase.PLAY:
            listed = list_lifts(board, position, how, actions)
        for child in range(listed):
            for column in range(COLUMNS):
                children[found, column] = lines[line, column]
            children[found, LENGTH], children[found, changed] = length + (how != PLACINGS), actions[child]
            found += 1
    return len(lines), found


@kernel
def mark_targets(lines: Lines, slots: NDArray[np.int64]) -> None:
    for line in range(len(lines)):
        for column in range(ACTIONS, ACTIONS + lines[line, LENGTH]):
            kind, _, target, _ = decode(lines[line, column])
            if kind == WALL:
                slots[lines[line, ORIGIN], target // SQUARES] |= bit(target % SQUARES)


def slots_filled(lines: Lines, origins: int) -> NDArray[np.int64]:
    """For each origin, the slots in which its lines put their walls; or every slot, if it has no lines."""
    slots = np.zeros((origins, 2), np.int64)
    mark_targets(lines, slots)
    slots[~slots.any(1)] = EVERY_SLOT
    return slots
