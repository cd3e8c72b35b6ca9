"""The compiled bots in U-Build. None remembers anything, so each can take over mid-turn."""

from sorrybox.bots.levels import EASY, LEVEL1, RANDOM
from sorrybox.bots.ubuild_ladder import choose_on_ladder
from sorrybox.bots.ubuild_moves import WHOLE_TURN, best_move
from sorrybox.bots.ubuild_random import choose_random
from sorrybox.bots.ubuild_red_die import best_claw, best_wall
from sorrybox.games.colors import NOBODY
from sorrybox.games.ubuild.layout import END, Board, Position, Red
from sorrybox.games.ubuild.rules import (
    Refusal,
    may_move_wall,
    red_refusal,
)
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream


@kernel
def choose(level: int, board: Board, position: Position, stream: Stream) -> int:
    if level == RANDOM:
        return choose_random(board, position, stream)
    if level >= LEVEL1:
        return choose_on_ladder(level - LEVEL1, board, position, stream)
    may_wall = may_move_wall(position)
    unmoved = position.color == NOBODY
    if level == EASY:
        action = best_move(board, position, stream, 1)
        # With no IGNORE WALLS to wait for, moving a wall is its only way out.
        stuck = action == END and unmoved and board.red_chance[Red.IGNORE.value] == 0
        return best_wall(board, position, stream, False) if stuck and may_wall else action
    if may_wall and unmoved:
        # A wall that is in the player's own way is better moved before the pawns.
        action = best_wall(board, position, stream, True)
        if action != END:
            return action
    action = best_move(board, position, stream, WHOLE_TURN)
    if action != END:
        return action
    if may_wall:
        return best_wall(board, position, stream, False)
    return best_claw(board, position, stream) if red_refusal(position, Red.CLAW) == Refusal.NONE else END
