"""A line is a way to play a turn, or its first part: a row of actions from one of a batch of positions."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.base import Phase
from sorrybox.games.compiled import kernel
from sorrybox.games.ubuild.bits import bit
from sorrybox.games.ubuild.layout import END, MOVE, WALL, Board, Position, Red, decode, encode
from sorrybox.games.ubuild.movement import reach
from sorrybox.games.ubuild.rules import Refusal, list_actions, red_refusal, wall_targets
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, play, play_if_legal, spend_red_die

# The columns: the index of the starting position, the number of actions, and the actions.
ORIGIN, LENGTH, ACTIONS = range(3)
COLUMNS = ACTIONS + 5  # the red die and four moves, as the large pawn moves again after a tag
Lines: TypeAlias = NDArray[np.int64]

# A wall is chosen in two halves. Until its target is, it waits in this slot, which no maze has.
IN_HAND = 2 * SQUARES

# The ways to extend a line. OPENINGS are the LIFTS that let one of the player's pawns go somewhere new.
MOVES, CLAWS, LIFTS, OPENINGS, PLACINGS = range(5)
MOST_CHILDREN = 6 * SQUARES + 7


def empty_lines(origins: NDArray[np.int64]) -> Lines:
    lines = np.zeros((len(origins), COLUMNS), np.int64)
    lines[:, ORIGIN] = origins
    return lines


@kernel
def follow(board: Board, position: Position, lines: Lines, line: int) -> bool:
    """Play a line on `position`. False if a wall put down since it was found has made it illegal."""
    for column in range(ACTIONS, ACTIONS + lines[line, LENGTH]):
        kind, source, target, _ = decode(lines[line, column])
        if kind == WALL and target == IN_HAND:
            lift_wall(position, source)
            spend_red_die(position)
        elif play_if_legal(board, position, lines[line, column]) != Refusal.NONE:
            return False
    return True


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
def list_children(board: Board, position: Position, how: int, source: int, actions: NDArray[np.int64]) -> int:
    """Write down the actions of one sort, and count them. PLACINGS are for the wall lifted from `source`."""
    found = 0
    if how <= CLAWS:
        for index in range(list_actions(board, position, actions) if position.phase == Phase.PLAY else 0):
            if actions[index] != END and (decode(actions[index])[0] == MOVE) == (how == MOVES):
                actions[found] = actions[index]
                found += 1
        return found
    if how != PLACINGS and (position.phase != Phase.PLAY or red_refusal(position, Red.WALL) != Refusal.NONE):
        return 0
    for slot in range(2 * SQUARES):
        way, square = slot // SQUARES, bit(slot % SQUARES)
        if how == PLACINGS:
            actions[found] = encode(WALL, source, slot, 0)
            found += slot != source and wall_targets(board, position, way) & square != 0
        elif position.white[way] & square and (how == LIFTS or opens_a_way(board, position, slot)):
            actions[found] = encode(WALL, slot, IN_HAND, 0)
            found += 1
    return found


@kernel
def extend(
    board: Board,
    starts: NDArray[np.void],
    lines: Lines,
    how: int,
    trial: NDArray[np.void],
    actions: NDArray[np.int64],
    children: Lines,
) -> tuple[int, int]:
    """Fill `children` with lines one action longer, or with a wall put down.

    Returns how many of `lines` there was room for, and how many children they have.
    """
    found = 0
    for line in range(len(lines)):
        if found + MOST_CHILDREN > len(children):
            return line, found
        trial[0] = starts[lines[line, ORIGIN]]
        follow(board, trial[0], lines, line)
        length = lines[line, LENGTH]
        changed, source = ACTIONS + length, 0
        if how == PLACINGS:
            changed = ACTIONS if decode(lines[line, ACTIONS])[0] == WALL else changed - 1
            source = decode(lines[line, changed])[1]
        for child in range(list_children(board, trial[0], how, source, actions)):
            for column in range(COLUMNS):
                children[found, column] = lines[line, column]
            children[found, LENGTH], children[found, changed] = length + (how != PLACINGS), actions[child]
            found += 1
    return len(lines), found
