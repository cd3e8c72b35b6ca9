"""Reward shaping by a potential, which leaves the best policy as it was.

A seat's potential is its lead: how much more of the way to a win the others have left than it has, on
average. It is 0 once the game is won, so a whole game's discounted bonuses depend only on where it began.
"""

from dataclasses import dataclass
from functools import lru_cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.route_lengths import route_length
from sorrybox.envs._kernels import by_game
from sorrybox.games.base import Game, State
from sorrybox.games.phases import Phase
from sorrybox.games.shakin.rules import DICE_TO_WIN, Board, Position
from sorrybox.support.checks import probability
from sorrybox.support.kernels import kernel
from sorrybox.support.text import quoted

_HEAVIEST = 10**6


@kernel
def _dice_missing(board: Board, position: Position, seat: int) -> int:
    return int(DICE_TO_WIN - position.home[seat])


_way_left = by_game(_dice_missing, route_length)


@kernel
def _measure(
    boards: NDArray[np.void], mazes: NDArray[np.int64], positions: NDArray[np.void], out: NDArray[np.float64]
) -> None:
    for row in range(len(positions)):
        for seat in range(out.shape[1]):
            won = positions[row].phase == Phase.OVER
            out[row, seat] = 0 if won else _way_left(boards[mazes[row]], positions[row], seat)


def ways_left(
    boards: NDArray[np.void], mazes: NDArray[np.int64], positions: NDArray[np.void]
) -> NDArray[np.float64]:
    """By row and seat: the dice missing from HOME, or the pips that would bring every pawn Home."""
    left = np.empty((len(positions), boards["players"][0]))
    _measure(boards, mazes, positions, left)
    return left


def _ways_left_in(state: State) -> NDArray[np.float64]:
    board = state.game.board
    return ways_left(np.array([board], board.dtype), np.zeros(1, np.int64), state.draft().base)


@lru_cache(maxsize=64)
def whole_way(game: Game) -> float:
    return float(_ways_left_in(game.start()).mean())


@dataclass(frozen=True)
class Shaping:
    """False if it adds nothing."""

    weight: float = 0.0
    discount: float = 1.0

    def __post_init__(self) -> None:
        weight: object = self.weight
        if not isinstance(weight, Real) or not 0 <= float(weight) <= _HEAVIEST:
            raise ValueError(f"shaping: expected a weight from 0 to {_HEAVIEST:,}, not {quoted(weight)}")
        probability(self.discount, "discount")

    def __bool__(self) -> bool:
        return bool(self.weight)

    def bonuses(self, before: NDArray[np.float64], after: NDArray[np.float64]) -> NDArray[np.float64]:
        """By row and seat, for a step between two shares of the whole way left."""
        left = self.discount * after - before
        seats = left.shape[1]
        leads: NDArray[np.float64] = (left.sum(axis=1, keepdims=True) - seats * left) / (seats - 1)
        return self.weight * leads

    def between(self, before: State, after: State | None) -> list[float]:
        """By seat, for one game's step. `after` is None if the game was forfeited."""
        left, whole = _ways_left_in(before), whole_way(before.game)
        then = np.zeros_like(left) if after is None else _ways_left_in(after)
        bonuses: list[float] = self.bonuses(left / whole, then / whole)[0].tolist()
        return bonuses
