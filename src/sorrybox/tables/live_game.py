"""A game being played: what is offered, what follows from an action, and the dice. It is a value.

A table is this plus seats, storage and listeners; the terminal is this plus a file.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from sorrybox.games.base import Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.positions.starts import carried_over
from sorrybox.records.dice import Dice
from sorrybox.records.record import Record
from sorrybox.records.steps import Step, next_turn, take_step
from sorrybox.support.messages import message
from sorrybox.support.text import plain

ROLL = "roll"


@dataclass(frozen=True)
class LiveGame:
    """`fresh` is the game with which a series in leftover mazes began.

    `start` is the position that it began from, unless that was the usual one.
    """

    game: Game
    dice: Dice = field(default_factory=Dice)
    steps: tuple[Step, ...] = ()
    fresh: Game | None = None
    start: State | None = None

    @classmethod
    def resumed(cls, record: Record, checked: Iterable[Step] = ()) -> "LiveGame":
        """Whoever has a record could foresee the rolls from its seed, so play never goes on from that."""
        steps = tuple(checked or record.steps())
        if record.dice_seed and steps and steps[-1].after.is_over:
            return cls(record.game, Dice(record.dice_seed), steps, start=record.start)
        return cls(record.game, Dice(checkable=not steps), steps, start=record.start)

    @property
    def opening(self) -> State:
        return self.start or self.game.start()

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.opening

    @property
    def turn(self) -> int:
        return next_turn(self._last)

    @property
    def can_undo(self) -> bool:
        """A choice can be taken back until it passes the turn, sets off the Claw or wins."""
        last = self._last
        return last is not None and not (last.before.is_chance or last.after.is_chance or last.after.is_over)

    @property
    def revealed_seed(self) -> str | None:
        """The dice's seed, once the game is over. Nothing else gives it out."""
        return self.dice.seed if self.dice.checkable and self.state.is_over else None

    def throws_offered(self, *, by_skill: bool = False) -> list[str]:
        """What may be played at a chance step. A Claw that always holds, or never does, needs no skill."""
        state = self.state
        if by_skill and state.phase == Phase.GRIP and len(grips := state.chance_outcomes()) > 1:
            return [*map(str, grips), ROLL]
        return [ROLL] if state.is_chance else []

    def play(self, action: str, *, by_skill: bool = False) -> "LiveGame":
        """The game after an action, and after the Claw's grip if that is left to chance.

        `roll` throws the dice. Raises IllegalActionError.
        """
        if refusal := self.dice_refusal(action, by_skill=by_skill):
            raise refusal
        state, last = self.state, self._last
        if state.is_chance and plain(action) == ROLL:
            action = self.dice.throw(last.throws if last else 0, state)
        after = self._with_steps((*self.steps, take_step(state, action, last)))
        if after.state.phase == Phase.GRIP and after.throws_offered(by_skill=by_skill) == [ROLL]:
            return after.play(ROLL)
        return after

    def dice_refusal(self, action: str, *, by_skill: bool = False) -> IllegalActionError | None:
        """The dice are ours to throw: what that forbids, before the rules have their say."""
        state, words = self.state, plain(action)
        if state.is_over:
            rule = "game_over"
        elif not state.is_chance:
            rule = "already_rolled" if words == ROLL else ""
        elif words in self.throws_offered(by_skill=by_skill):
            rule = ""
        elif state.phase == Phase.GRIP:
            rule = "grip_first"
        else:
            rule = "own_dice" if words.startswith(ROLL) else "roll_first"
        return IllegalActionError(message(f"live.{rule}"), rule) if rule else None

    def extended(self, actions: Iterable[str]) -> "LiveGame":
        """The game after actions whose dice have been thrown already."""
        steps, state, last = [*self.steps], self.state, self._last
        for action in actions:
            steps.append(last := take_step(state, action, last))
            state = last.after
        return self._with_steps(tuple(steps))

    def on_trust(self) -> "LiveGame":
        """The game once some of its dice have been thrown elsewhere, so that its seed proves nothing."""
        return replace(self, dice=replace(self.dice, checkable=False))

    def undo(self) -> "LiveGame":
        """The game without its last action. Raises IllegalActionError if that has to stand."""
        if not self.can_undo:
            raise IllegalActionError(message("live.undo"), "undo")
        return self._with_steps(self.steps[:-1])

    def record(self, names: Sequence[str] = (), seats: Sequence[str] = ()) -> Record:
        actions = [step.action for step in self.steps]
        return Record(self.game, actions, names, self.revealed_seed, seats, self.start)

    def rematch(self, *, leftover: bool = False) -> "LiveGame":
        """The next game, with new dice: in the maze as it stands, or as the series began."""
        fresh = self.fresh or self.game
        game = self.state.leftover_game() if leftover else fresh
        return LiveGame(
            game, self.dice.following(), (), fresh if leftover else None, carried_over(self.start, game)
        )

    def _with_steps(self, steps: tuple[Step, ...]) -> "LiveGame":
        """Much quicker than `replace`."""
        return LiveGame(self.game, self.dice, steps, self.fresh, self.start)

    @property
    def _last(self) -> Step | None:
        return self.steps[-1] if self.steps else None
