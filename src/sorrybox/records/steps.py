"""An action with the states around it. Turns and throws of the dice are counted here."""

from typing import NamedTuple

from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase


class Step(NamedTuple):
    action: Action
    before: State
    after: State
    turn: int  # from 1; each roll begins one
    throws: int  # chance steps so far, this one included


def next_turn(last: Step | None) -> int:
    """The turn that the step after `last` belongs to; once the game is over, the last turn."""
    return last.turn + (last.after.phase == Phase.ROLL) if last else 1


def take_step(state: State, written: str, last: Step | None) -> Step:
    """Apply an action to `state`, which `last` led to. Raises IllegalActionError."""
    action, throws = state.read(written), last.throws if last else 0
    return Step(action, state, state.apply(action), next_turn(last), throws + state.is_chance)
