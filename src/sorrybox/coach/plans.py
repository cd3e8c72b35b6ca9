"""The expert at a live game. One cached search serves its whole turn, the hint and the win-chance bar.

Halfway through a plan, the answer is the rest of it, which a fresh search might better by a hair. So what
must be repeatable (`win_chances`, seeded games and reviews) asks the judge itself.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sorrybox.bots import bot
from sorrybox.bots.expert.judge import Chances, Shortlist, mean
from sorrybox.bots.expert.player import judge_of
from sorrybox.bots.levels import EXPERTS
from sorrybox.bots.simple import require_decision
from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase

_REMEMBERED = 4096  # states


class Plan(NamedTuple):
    line: tuple[Action, ...]  # from a decision to the next chance step
    chances: Chances


@dataclass(slots=True)
class _Known:
    """Two threads may fill in the same state at once, which wastes a search and does no harm."""

    shortlist: Shortlist | None = None
    plan: Plan | None = None


@lru_cache(_REMEMBERED)
def _known(state: State) -> _Known:
    return _Known()


def plan_for(state: State) -> Plan:
    require_decision(state)
    if plan := _known(state).plan:
        return plan
    found = _shortlist(state)
    with judge_of(state.game) as judge:
        line = tuple(judge.pick(state, found))
    for played, action in enumerate(line):
        _known(state).plan, state = Plan(line[played:], found.chances), state.apply(action)
    return Plan(line, found.chances)


def chances(state: State) -> list[float]:
    """Each seat's chance of winning, for the bar."""
    shares: list[float] = _chances(state).tolist()
    return shares


def choose(bot_name: str, state: State, seed: int) -> str:
    """A bot's choice. It is given the position and a seed of its own, and so can't know the dice."""
    # A Shakin' take is not planned: the expert draws it by lot where the solution mixes several.
    if bot_name in EXPERTS and state.phase == Phase.PLAY:
        return str(plan_for(state).line[0])
    return str(bot(bot_name, seed).choose(state))


def _chances(state: State) -> Chances:
    if state.phase == Phase.GRIP:
        return mean((odds, _chances(state.apply(grip))) for grip, odds in state.chance_outcomes().items())
    if state.is_chance or state.is_over:
        with judge_of(state.game) as judge:
            return judge.chances(state)
    # The bar alone doesn't pay for the closer look that turns a shortlist into a plan.
    return (_known(state).plan or _shortlist(state)).chances


def _shortlist(state: State) -> Shortlist:
    known = _known(state)
    if known.shortlist is None:
        with judge_of(state.game) as judge:
            known.shortlist = judge.shortlist(state)
    return known.shortlist
