"""A game's steps so far, each with the position that it led to."""

from collections.abc import Iterable
from typing import NamedTuple

from sorrybox.games.base import Action, Game, State


class Step(NamedTuple):
    """An action or chance outcome, with the running counts that spare everything else a replay."""

    action: Action
    version: int
    turn: int
    before: State
    after: State
    throws: int  # Chance steps so far, this one included.


class History:
    """Immutable at the cost of one pointer a step, so a change is tried out before it is stored."""

    def __init__(self, game: Game, steps: tuple[Step, ...] = ()) -> None:
        self.game = game
        self.steps = steps
        self.state = steps[-1].after if steps else game.start()

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def turn(self) -> int:
        """The turn being played, from 1; the last one, once the game is over."""
        return _next_turn(self.steps[-1]) if self.steps else 1

    @property
    def throws(self) -> int:
        """How many chance steps there have been, which is the number of the next."""
        return self.steps[-1].throws if self.steps else 0

    @property
    def can_undo(self) -> bool:
        """A choice can be taken back until it passes the turn or sets off the Claw."""
        if not self.steps:
            return False
        before, after = self.steps[-1].before, self.state
        return not before.is_chance and not after.is_chance and before.player == after.player

    def state_before(self, index: int) -> State:
        """The position in which step `index` was played; past the end, the present one."""
        return self.steps[index].before if index < len(self.steps) else self.state

    def extended(self, played: Iterable[tuple[str, int]]) -> "History":
        """This history with more actions, each given with the table's version after it."""
        state, turn, throws = self.state, self.turn, self.throws
        added = []
        for notation, version in played:
            action = state.read(notation)
            throws += state.is_chance
            step = Step(action, version, turn, state, state.apply(action), throws)
            added.append(step)
            state, turn = step.after, _next_turn(step)
        return History(self.game, (*self.steps, *added))

    def undone(self) -> "History":
        """This history without its last step."""
        return History(self.game, self.steps[:-1])


def _next_turn(step: Step) -> int:
    return step.turn + (step.after.player not in (step.before.player, None))
