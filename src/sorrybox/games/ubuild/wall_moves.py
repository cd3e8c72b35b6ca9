"""A WALL roll's hundreds of actions, picked from ready-made rows, as one by one they cost too much."""

from functools import cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.base import Action
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.notation import wall_move
from sorrybox.games.ubuild.rules import may_move_wall, wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES


def walls_and_room(board: Board, position: Position) -> tuple[list[int], list[int]]:
    """The white walls that can move now, and the slots with room. Any may go to any but its own."""
    if not may_move_wall(position):
        return [], []
    targets = np.array([wall_targets(board, position, EAST), wall_targets(board, position, NORTH)], np.int64)
    walls, room = _slots(position["white"]), _slots(targets)
    if len(room) < 2:
        walls = [slot for slot in walls if room not in ([], [slot])]
    return walls, room if walls else []


def _slots(words: NDArray[np.int64]) -> list[int]:
    slots: list[int] = np.unpackbits(words.view(np.uint8), bitorder="little").nonzero()[0].tolist()
    return slots


def wall_moves(walls: list[int], room: list[int]) -> list[Action]:
    """Each of `walls` to each slot of `room` but its own."""
    if len(room) < 2:  # `itemgetter` would give no tuple
        return [wall_move(wall, slot) for wall in walls for slot in room if slot != wall]
    moves: list[Action] = []
    pick, stacked = itemgetter(*room), set(walls).intersection(room)
    for wall in walls:
        moves += pick(_moves_from(wall))
        if wall in stacked:
            del moves[room.index(wall) - len(room)]
    return moves


@cache
def _moves_from(source: int) -> tuple[Action, ...]:
    return tuple(wall_move(source, target) for target in range(2 * SQUARES))
