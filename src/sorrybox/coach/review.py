"""A game's review: how much of its result was luck, and how much was thrown away.

Every change in the chances of winning is put down to one of two things. Luck is a roll's or a grip's worth
less the mean over all its outcomes. A mistake is the worth of the turn played less that of the best one.

The sums run from the last step back to the first, so that the outcome that really fell is worth what the
game then showed it to be, and the others what the judge makes of them. That is why the starting chances,
the luck and the mistakes add up to the result exactly, though the judge of U-Build only estimates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from sorrybox.bots.expert.judge import Chances, Judge
from sorrybox.bots.expert.player import judge_of
from sorrybox.games.base import Action, State, after
from sorrybox.records.record import Record
from sorrybox.support.jobs import Job

TURNING_POINTS = 3
# A smaller loss counts in the totals, but isn't called a mistake: it is within the judge's own doubt.
WORTH_TELLING = {"shakin": 0.002, "ubuild": 0.02}


@dataclass
class Moment:
    """One chance step, or one player's actions between two. `step` counts the actions before it."""

    step: int
    turn: int
    state: State
    played: list[Action] = field(default_factory=list)
    better: list[Action] = field(default_factory=list)  # for a mistake
    change: Chances = field(default_factory=lambda: np.zeros(0))  # to every seat's chance

    @property
    def seat(self) -> int:
        return int(self.state.position.player)

    @property
    def is_luck(self) -> bool:
        return self.state.is_chance

    @property
    def is_mistake(self) -> bool:
        return bool(self.better) and -self.change[self.seat] >= WORTH_TELLING[self.state.game.name]

    @property
    def is_choice(self) -> bool:
        """Whether the player could have done anything else."""
        states = accumulate(self.played[:-1], State.apply, initial=self.state)
        return any(len(state.legal_actions()) > 1 for state in states)


@dataclass(frozen=True)
class Review:
    """Every array goes by seat, and `start + luck + gifts - thrown_away` is `result`."""

    record: Record
    moments: Sequence[Moment]
    start: Chances
    end: State
    result: Chances  # 1 for the winner; in a game not yet over, the chances where it stops

    @property
    def luck(self) -> Chances:
        """From everyone's dice: a rival's bad roll is good luck too."""
        return self._total([moment.change for moment in self.moments if moment.is_luck])

    @property
    def thrown_away(self) -> Chances:
        seats = np.arange(len(self.start))
        return self._total([-m.change * (seats == m.seat) for m in self.moments if not m.is_luck])

    @property
    def gifts(self) -> Chances:
        """From the other players' mistakes."""
        seats = np.arange(len(self.start))
        return self._total([m.change * (seats != m.seat) for m in self.moments if not m.is_luck])

    def turning_points(self) -> list[Moment]:
        """The moments that moved the chances most, in order, always with the worst mistake among them."""
        told = [m for m in self.moments if m.is_mistake or (m.is_luck and m.change.any())]
        told.sort(key=lambda moment: -np.abs(moment.change).max())
        worst = [moment for moment in told if moment.is_mistake][:1]
        chosen = [*worst, *(moment for moment in told if not worst or moment is not worst[0])]
        return sorted(chosen[:TURNING_POINTS], key=lambda moment: moment.step)

    def choices(self, seat: int) -> tuple[int, int]:
        """In how many turns a seat had a choice, and how many of those it played with no mistake."""
        own = [moment for moment in self.moments if moment.seat == seat and moment.is_choice]
        turns = {moment.turn for moment in own}
        return len(turns), len(turns - {moment.turn for moment in own if moment.is_mistake})

    def _total(self, changes: list[Chances]) -> Chances:
        return sum(changes, np.zeros(len(self.start)))


def review(record: Record) -> Job[Review]:
    moments = list(_moments(record))
    end = after(moments[-1].state, moments[-1].played) if moments else record.opening
    with judge_of(record.game) as judge:
        result = worth = judge.worth(end)
        for done, moment in enumerate(reversed(moments)):
            yield done / len(moments)
            moment.change = _luck(judge, moment, worth) if moment.is_luck else _mistake(judge, moment)
            worth = worth - moment.change
    return Review(record, moments, worth, end, result)


def _moments(record: Record) -> Iterator[Moment]:
    moment = None
    for number, step in enumerate(record.steps()):
        moment = moment or Moment(number, step.turn, step.before)
        moment.played.append(step.action)
        if step.before.is_chance or step.after.is_chance:
            yield moment
            moment = None
    if moment:
        yield moment


def _luck(judge: Judge, moment: Moment, worth: Chances) -> Chances:
    """`worth` is that of the outcome that fell. It takes the place of the judge's guess in the mean."""
    state, (outcome,) = moment.state, moment.played
    odds = state.chance_outcomes()[outcome]
    if odds == 1:
        return np.zeros(len(worth))
    mean = judge.worth(state) + odds * (worth - judge.outcome_worth(state, outcome))
    return worth - mean


def _mistake(judge: Judge, moment: Moment) -> Chances:
    state, nothing = moment.state, np.zeros(moment.state.game.players)
    best = judge.best_line(state)
    reached, better = after(state, moment.played), after(state, best)
    if reached == better:
        return nothing
    change = judge.worth(reached) - judge.worth(better)
    # On a closer look, the turn played may be as good as the judge's own.
    if change[moment.seat] >= 0:
        return nothing
    moment.better = best
    return change
