"""The `expert` bot and `win_chances`."""

from dataclasses import dataclass, field

from sorrybox.bots.expert.judge import Judge
from sorrybox.bots.expert.shakin_table import ShakinJudge, takes
from sorrybox.bots.expert.ubuild_judge import ubuild_judge
from sorrybox.bots.simple import require_decision
from sorrybox.games.base import Action, Game, State
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.game import UBuild
from sorrybox.support.streams import Stream, uniform
from sorrybox.support.text import quoted


def judge_of(game: Game) -> Judge:
    """A judge for the calling thread."""
    return ubuild_judge(game) if isinstance(game, UBuild) else ShakinJudge()


def win_chances(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if experts play on: solved for Shakin', estimated for U-Build."""
    if not isinstance(state, State):
        raise TypeError(f"win_chances takes a state, such as `game.start()`, not {quoted(state)}")
    return tuple(judge_of(state.game).chances(state).tolist())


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
            for action in judge_of(state.game).best_line(state):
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
