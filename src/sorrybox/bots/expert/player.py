"""The `expert` bot and `win_chances`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from sorrybox.bots.expert.judge import Judge
from sorrybox.bots.expert.shakin_table import ShakinJudge, takes
from sorrybox.bots.expert.ubuild_judge import borrow_judge
from sorrybox.bots.simple import require_decision
from sorrybox.games.base import Action, Game, State, require_state
from sorrybox.games.phases import Phase
from sorrybox.support.streams import Stream, uniform

_LENDERS: dict[str, Callable[[Game], AbstractContextManager[Judge]]] = {
    "shakin": lambda _: nullcontext(ShakinJudge()),
    "ubuild": borrow_judge,
}


def judge_of(game: Game) -> AbstractContextManager[Judge]:
    """A judge that is the caller's alone for the length of a `with`."""
    return _LENDERS[game.name](game)


def win_chances(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if experts play on: solved for Shakin', estimated for U-Build."""
    require_state(state, "win_chances")
    with judge_of(state.game) as judge:
        return tuple(judge.chances(state).tolist())


def best_line(state: State) -> list[Action]:
    """The expert's actions from a decision to the next chance step, searched afresh."""
    with judge_of(state.game) as judge:
        return judge.best_line(state)


@dataclass(eq=False)
class ExpertBot:
    """It searches once a turn, and again if the game leaves its plan."""

    stream: Stream = field(repr=False)
    _plan: dict[State, Action] = field(default_factory=dict, repr=False)

    def choose(self, state: State) -> Action:
        require_decision(state)
        if state.phase == Phase.TAKE:
            return self._draw(takes(state))
        plan = self._plan
        if state not in plan:
            plan, reached = {}, state
            for action in best_line(state):
                plan[reached], reached = action, reached.apply(action)
            self._plan = plan
        return plan[state]

    def _draw(self, shares: dict[Action, float]) -> Action:
        *others, last = shares
        left = uniform(self.stream) if others else 0
        for take in others:
            if (left := left - shares[take]) < 0:
                return take
        return last


def make(name: str, stream: Stream) -> ExpertBot:
    return ExpertBot(stream)
