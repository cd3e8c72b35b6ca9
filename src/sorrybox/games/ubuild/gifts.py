"""Claw attempts that can only help the pawn's owner, of which a player is warned."""

from sorrybox.games.base import State
from sorrybox.games.ubuild.layout import HOME, LARGE, SMALL1, SMALL2, SORRY, Board, Position, decode
from sorrybox.games.ubuild.movement import reach
from sorrybox.games.ubuild.squares import SQUARES


def is_gift(state: State, claw: int) -> bool:
    """Whether the Claw would tag, bring a colour's last pawn Home, or shorten a large pawn's way back."""
    board, position = state.game.board, state.position
    _, color, target, _ = decode(claw)
    pawns = position.pawns[color]
    if target == HOME:
        return bool(pawns[SMALL1] == pawns[SMALL2] == HOME)
    if not position.tagged[color]:
        return True
    if pawns[LARGE] == HOME:
        return False
    carried = position.copy()
    carried.pawns[color, LARGE] = SORRY
    return _steps_home(board, carried, color) < _steps_home(board, position, color)


def _steps_home(board: Board, position: Position, color: int) -> int:
    """A way that walls close is longer than any."""
    return int(reach(board, position, color, LARGE, SQUARES, int(board.home[color]))[1]) or SQUARES
