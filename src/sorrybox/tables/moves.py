"""What a seat may send, and the steps that follow from it: the dice are the table's to throw."""

from collections.abc import Sequence

from sorrybox.games.base import State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.records import dice
from sorrybox.support.text import plain
from sorrybox.tables.errors import IllegalError
from sorrybox.tables.history import History

ROLL = "roll"
GRIPS = ("held", "dropped")


def game_over() -> IllegalError:
    return IllegalError("game_over", "The game is over.")


def offered(state: State, *, by_skill: bool) -> Sequence[str]:
    """Everything that the player may send now."""
    if not state.is_chance:
        return state.legal_actions()
    return [*GRIPS, ROLL] if by_skill and _is_open_grip(state) else [ROLL]


def play(history: History, action: str, *, version: int, seed: str, by_skill: bool) -> History:
    """The history after an action, and after the Claw's grip if that is left to chance."""
    state = history.state
    action = check(state, action, by_skill=by_skill)
    if action == ROLL:
        return history.extended([(dice.throw(seed, history.throws, state), version)])
    history = history.extended([(action, version)])
    if history.state.phase == Phase.GRIP and not (by_skill and _is_open_grip(history.state)):
        return play(history, ROLL, version=version, seed=seed, by_skill=False)
    return history


def check(state: State, action: str, *, by_skill: bool) -> str:
    """An action in its proper spelling. Raises `IllegalError` unless it may be sent now."""
    words = plain(action)
    if state.is_over:
        raise game_over()
    if state.is_chance:
        if words in offered(state, by_skill=by_skill):
            return words
        if state.phase == Phase.GRIP:
            raise IllegalError("grip_first", "The Claw's attempt comes first.")
        if words.startswith(ROLL):
            raise IllegalError(
                "own_dice", 'Nobody chooses a roll. Send "roll", and the server throws the dice.'
            )
        raise IllegalError("roll_first", "Roll the dice first.")
    if words == ROLL:
        raise IllegalError("already_rolled", "You have rolled already.")
    try:
        proper = state.read(action)
        state.apply(proper)
    except IllegalActionError as error:
        cause = str(error)
        raise IllegalError(error.rule, f"{cause[:1].upper()}{cause[1:]}.") from error
    return proper


def _is_open_grip(state: State) -> bool:
    """A Claw that always holds, or never does, leaves nothing to skill."""
    return state.phase == Phase.GRIP and len(state.chance_outcomes()) == len(GRIPS)
