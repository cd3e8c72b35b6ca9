"""What the expert knows about a game, in terms of states. The bot and the coach both ask a Judge."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.base import Action, State

Chances: TypeAlias = NDArray[np.float64]  # of winning, by seat


class Shortlist(NamedTuple):
    """What one search of a decision finds."""

    chances: Chances  # at a glance
    lines: Sequence[list[Action]]  # those worth a closer look, the best first
    bonuses: Sequence[float] = ()  # what each line scores beside its chance of winning


class Judge(ABC):
    @abstractmethod
    def best_line(self, state: State) -> list[Action]:
        """The best actions from a decision to the next chance step, or to the end of the game."""

    def lines(self, state: State, count: int) -> list[list[Action]]:
        """Lines such as `best_line`, among which to look for the best `count`."""
        return [[action] for action in state.legal_actions()]

    def shortlist(self, state: State) -> Shortlist:
        """The first half of `best_line`, which finds a decision's chances on the way."""
        return Shortlist(self.chances(state), [self.best_line(state)])

    def pick(self, state: State, shortlist: Shortlist) -> list[Action]:
        """The second half of `best_line`."""
        return shortlist.lines[0]

    def chances(self, state: State) -> Chances:
        """At a glance."""
        return _result(state) if state.is_over else self._chances(state)

    def worth(self, state: State) -> Chances:
        """After a closer look: the mean over the next roll."""
        return _result(state) if state.is_over else self._worth(state)

    def outcome_worth(self, state: State, outcome: Action) -> Chances:
        """What one chance outcome counts for in the mean that is `worth(state)`."""
        return self.worth(state.apply(outcome))

    @abstractmethod
    def _chances(self, state: State) -> Chances: ...

    def _worth(self, state: State) -> Chances:
        return self._chances(state)


def mean(weighted: Iterable[tuple[float, Chances]]) -> Chances:
    total: Chances = np.sum([odds * chances for odds, chances in weighted], axis=0)
    return total


def _result(state: State) -> Chances:
    return np.array([seat == state.winner for seat in range(state.game.players)], np.float64)
