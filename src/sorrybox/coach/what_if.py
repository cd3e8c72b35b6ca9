"""Positions that no game reaches, to see what a wall or a rule is worth."""

from sorrybox.games.base import State
from sorrybox.games.ubuild.layout import Position
from sorrybox.games.ubuild.turn import lift_wall


def changed(state: State, position: Position) -> State:
    """`position` is a `draft` of the state. Nothing checks it."""
    return type(state)(state.game, position.tobytes())


def lifted(state: State, slot: int) -> State:
    """With one white wall off the board."""
    lift_wall(position := state.draft(), slot)
    return changed(state, position)
