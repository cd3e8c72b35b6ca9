"""An exercise is a position, set dice and a goal. Lessons and puzzles are both made of them.

Nothing is stored: an attempt is worked out afresh from the exercise's id and the actions so far.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from sorrybox.games.base import State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.records.steps import Step
from sorrybox.support.messages import Message, message
from sorrybox.support.text import plain
from sorrybox.tables.errors import NotFoundError
from sorrybox.tables.live_game import ROLL, LiveGame


class Outcome(NamedTuple):
    """`sequel` is played on from where the attempt stopped, dice included, to show what comes of it."""

    solved: bool
    words: Message | None = None
    sequel: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exercise:
    """The solver is the player of `start`. To run out of rolls, or end the game, unjudged is to fail."""

    start: State
    rolls: tuple[str, ...]  # the solver's, such as "roll 4 wall"
    judge: Callable[[Sequence[Step]], Outcome | None]  # asked after each step; None plays on
    answer: tuple[str, ...] = ()  # the solver's choices, without the rolls
    grips: tuple[str, ...] = ()  # for attempts left to chance; after these, the Claw holds
    replies: tuple[tuple[str, ...], ...] = ()  # the rivals' turns, dice included; after these, rivals pass
    rolled: bool = False  # the dice throw themselves
    by_skill: bool = False
    guided: bool = False  # the page shows the way


@dataclass(frozen=True)
class Attempt:
    """An exercise as far as it has been played. It is a value."""

    exercise: Exercise
    live: LiveGame
    outcome: Outcome | None = None

    @classmethod
    def after(cls, exercise: Exercise, actions: Iterable[str] = ()) -> "Attempt":
        """Raises IllegalActionError."""
        attempt = cls(exercise, LiveGame(exercise.start.game, start=exercise.start))._carried_on()
        for action in actions:
            attempt = attempt.play(action)
        return attempt

    @classmethod
    def answered(cls, exercise: Exercise) -> "Attempt":
        attempt, choices = cls.after(exercise), list(exercise.answer)
        while attempt.outcome is None and (choices or attempt.live.state.is_chance):
            attempt = attempt.play(ROLL if attempt.live.state.is_chance else choices.pop(0))
        return attempt

    @property
    def solver(self) -> int:
        return self.exercise.start.player or 0

    def play(self, action: str) -> "Attempt":
        """The attempt after one of the solver's actions, and after all that follows by itself."""
        if self.outcome:
            raise IllegalActionError(message("live.game_over"), "game_over")
        if refusal := self.live.dice_refusal(action, by_skill=self.exercise.by_skill):
            raise refusal
        return self._step(self._set_throw() if plain(action) == ROLL else action)._carried_on()

    def _carried_on(self) -> "Attempt":
        """Plays on until the solver has something to do."""
        exercise, state = self.exercise, self.live.state
        if self.outcome:
            return replace(self, live=self.live.extended(self.outcome.sequel))
        if state.is_over or (state.phase == Phase.ROLL and self._set_throw() == ""):
            return replace(self, outcome=Outcome(solved=False))
        if state.player != self.solver:
            return self._replied()._carried_on()
        unasked = exercise.rolled if state.phase == Phase.ROLL else self._is_left_to_chance()
        return self._step(self._set_throw())._carried_on() if unasked else self

    def _is_left_to_chance(self) -> bool:
        return self.live.throws_offered(by_skill=self.exercise.by_skill) == [ROLL]

    def _step(self, action: str) -> "Attempt":
        live = self.live.extended([action])
        return Attempt(self.exercise, live, self.exercise.judge(live.steps))

    def _thrown(self, phase: Phase, *, by_solver: bool = True) -> int:
        befores = (step.before for step in self.live.steps)
        return sum(state.phase == phase and (state.player == self.solver) == by_solver for state in befores)

    def _set_throw(self) -> str:
        """The solver's next roll or grip. Empty once the rolls have run out."""
        if self.live.state.phase == Phase.GRIP:
            return next(iter(self.exercise.grips[self._thrown(Phase.GRIP) :]), "held")
        return next(iter(self.exercise.rolls[self._thrown(Phase.ROLL) :]), "")

    def _replied(self) -> "Attempt":
        attempt, live = self, self.live
        if replies := self.exercise.replies[self._thrown(Phase.ROLL, by_solver=False) :]:
            for action in replies[0]:
                attempt = attempt if attempt.outcome else attempt._step(action)
            return attempt
        # No rule lets a player pass, so the turn is handed back with no step of its own.
        position = live.state.draft()
        position["player"] = self.solver
        last = live.steps[-1]._replace(after=type(live.state)(live.game, position.tobytes()))
        return replace(self, live=replace(live, steps=(*live.steps[:-1], last)))


Shelf: TypeAlias = Callable[[str], Exercise | None]

_SHELVES: dict[str, Shelf] = {}


def shelf(kind: str) -> Callable[[Shelf], Shelf]:
    """Declare the function that finds the exercise `KIND/NAME` by its name, or returns None."""
    return lambda find: _SHELVES.setdefault(kind, find)


def exercise_named(exercise_id: str) -> Exercise:
    kind, _, name = exercise_id.partition("/")
    if found := kind in _SHELVES and _SHELVES[kind](name):
        return found
    raise NotFoundError(message("page.no_such_page"))
