"""`random`, `easy` and `normal` in U-Build. None remembers anything, so each can take over mid-turn."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.levels import EASY, RANDOM
from sorrybox.bots.ubuild_moves import best_move
from sorrybox.bots.ubuild_red_die import best_claw, best_wall, lifting_helps
from sorrybox.games.colors import NOBODY
from sorrybox.games.ubuild.bits import count, nth
from sorrybox.games.ubuild.layout import END, WALL, Board, Position, Red, encode
from sorrybox.games.ubuild.rules import Refusal, list_actions, may_move_wall, red_refusal, wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below

_WHOLE_TURN = 4


@kernel
def nth_slot(east: int, north: int, number: int) -> int:
    return nth(east, number) if number < count(east) else SQUARES + nth(north, number - count(east))


@kernel
def choose_random(board: Board, position: Position, stream: Stream, scratch: NDArray[np.int64]) -> int:
    """Each legal action equally often. `scratch` has room for MAX_LISTED actions."""
    listed = list_actions(board, position, scratch)
    if not may_move_wall(position):
        return int(scratch[below(stream, listed)])
    east, north = wall_targets(board, position, EAST), wall_targets(board, position, NORTH)
    sources, targets = count(position.white[EAST]) + count(position.white[NORTH]), count(east) + count(north)
    while True:
        number = below(stream, listed + sources * targets)
        if number < listed:
            return int(scratch[number])
        source = nth_slot(position.white[EAST], position.white[NORTH], (number - listed) // targets)
        target = nth_slot(east, north, (number - listed) % targets)
        if source != target:
            return encode(WALL, source, target, 0)


@kernel
def choose(level: int, board: Board, position: Position, stream: Stream, scratch: NDArray[np.int64]) -> int:
    if level == RANDOM:
        return choose_random(board, position, stream, scratch)
    may_wall = may_move_wall(position)
    unmoved = position.color == NOBODY
    if level == EASY:
        action = best_move(board, position, stream, 1)
        # With no IGNORE WALLS to wait for, moving a wall is its only way out.
        stuck = action == END and unmoved and board.red_chance[Red.IGNORE.value] == 0
        return best_wall(board, position, stream) if stuck and may_wall else action
    if may_wall and unmoved and lifting_helps(board, position):
        action = best_wall(board, position, stream)
        if action != END:
            return action
    action = best_move(board, position, stream, _WHOLE_TURN)
    if action != END:
        return action
    if may_wall:
        return best_wall(board, position, stream)
    return best_claw(board, position, stream) if red_refusal(position, Red.CLAW) == Refusal.NONE else END
