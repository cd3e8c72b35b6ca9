"""Claw attempts that can only help the pawn's owner, of which a player is warned."""

from sorrybox.games.base import State
from sorrybox.games.ubuild.layout import HOME, LARGE, SMALL1, SMALL2, SORRY, Board, Position, decode
from sorrybox.games.ubuild.movement import reach, squares_of
from sorrybox.games.ubuild.squares import SQUARES


def is_gift(state: State, claw: int) -> bool:
    """Whether the Claw would take a pawn to where it is going, or nearer, and freeze nobody."""
    board, position = state.game.board, state.position
    _, color, target, _ = decode(claw)
    pawns, goal = position.pawns[color], HOME if position.tagged[color] else SORRY
    if target == goal:
        return target == SORRY or bool(pawns[SMALL1] == pawns[SMALL2] == HOME)
    if pawns[LARGE] == goal:
        return False
    carried = position.copy()
    carried.pawns[color, LARGE] = target
    return _steps(board, carried, color, goal) < _steps(board, position, color, goal)


def _steps(board: Board, position: Position, color: int, goal: int) -> int:
    """The large pawn's way to a space. One that walls close is longer than any."""
    return int(reach(board, position, color, LARGE, SQUARES, squares_of(board, color, goal))[1]) or SQUARES
