"""The network: each colour's features in, each seat's chance of winning out.

One layer reads every colour alike. A second sets each seat beside the mean of its rivals and gives it a
rating, and the chances are the softmax of the ratings. So the same weights serve any number of players.

Nothing here calls a maths library or reorders a sum, so every machine gets the same bits.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.array_files import read_arrays
from sorrybox.bots.expert.dense_layer import dense
from sorrybox.bots.expert.features import FEATURES, Portrait
from sorrybox.games.ubuild.layout import Board
from sorrybox.support.kernels import Struct, kernel, struct

WEIGHTS_FILE = Path(__file__).with_name("ubuild-weights.npz")

UNITS = 128
HALF = UNITS // 2
SHORTCUT = HALF - 1  # this unit of the second layer goes straight into the rating

WEIGHTS = struct(
    first=(np.float32, (FEATURES, UNITS)),
    second=(np.float32, (UNITS, UNITS)),  # one half is read by the seat itself, the other by its rivals
    first_bias=(np.float32, UNITS),
    second_bias=(np.float32, UNITS),
    rating=(np.float32, SHORTCUT),
)
Weights: TypeAlias = Annotated[Struct, WEIGHTS]

# Room for one evaluation. Rows go by seat.
LAYERS = struct(
    read=(np.float32, (4, 2, FEATURES)),  # what `first` and `second` were last computed from
    other_set=(np.float32, UNITS),
    first=(np.float32, (4, UNITS)),
    second=(np.float32, (4, UNITS)),
    terms=(np.float32, HALF),
    chances=(np.float64, 4),
)
Layers: TypeAlias = Annotated[Struct, LAYERS]

_ZERO = np.float32(0)
_SQUARINGS = 16
_CACHE_LINE = 64


def weights_from(arrays: dict[str, NDArray[np.float32]]) -> Weights:
    # Rows that straddle cache lines are read at half the speed.
    room = np.zeros(WEIGHTS.itemsize + _CACHE_LINE, np.uint8)
    weights = np.frombuffer(room.data, WEIGHTS, 1, -room.ctypes.data % _CACHE_LINE)[0]
    for name, array in arrays.items():
        weights[name] = array
    return weights


@cache
def shipped_weights() -> Weights:
    return weights_from(read_arrays(WEIGHTS_FILE))


@kernel
def exponential(power: float) -> float:
    """e to a power of 0 or less, as compound interest."""
    growth = 1 / (1 - power / (1 << _SQUARINGS))
    for _ in range(_SQUARINGS):
        growth *= growth
    return growth


@kernel
def is_news(portrait: Portrait, seat: int, which: int, layers: Layers) -> bool:
    """Whether the features differ from those last read for that seat and set. Many wall moves change none."""
    differs = False
    for feature in range(FEATURES):
        differs |= layers.read[seat, which, feature] != portrait.features[feature]
        layers.read[seat, which, feature] = portrait.features[feature]
    return differs


@kernel
def rating_of(board: Board, weights: Weights, seat: int, layers: Layers) -> float:
    second, terms, share = layers.second, layers.terms, np.float32(1 / (board.players - 1))
    for unit in range(SHORTCUT):
        # The rows of empty seats stay zero.
        theirs = HALF + unit
        everyone = second[0, theirs] + second[1, theirs] + second[2, theirs] + second[3, theirs]
        level = second[seat, unit] + (everyone - second[seat, theirs]) * share
        terms[unit] = (level if level > _ZERO else _ZERO) * weights.rating[unit]
    terms[SHORTCUT] = second[seat, SHORTCUT]
    # Four sums that needn't wait for each other.
    one = two = three = four = _ZERO
    for unit in range(0, HALF, 4):
        one, two = one + terms[unit], two + terms[unit + 1]
        three, four = three + terms[unit + 2], four + terms[unit + 3]
    return float((one + two) + (three + four))


@kernel
def forward(board: Board, weights: Weights, portraits: NDArray[np.void], layers: Layers) -> None:
    """From `portraits`, which go by seat and set, to `layers.chances`."""
    for seat in range(board.players):
        one, other = portraits[seat, 0], portraits[seat, 1]
        if not (is_news(one, seat, 0, layers) | (board.sets == 2 and is_news(other, seat, 1, layers))):
            continue
        dense(layers.first[seat], one.features, weights.first, weights.first_bias, 0.0)
        if board.sets == 2:
            dense(layers.other_set, other.features, weights.first, weights.first_bias, 0.0)
            for unit in range(UNITS):
                layers.first[seat, unit] += layers.other_set[unit]
        dense(layers.second[seat], layers.first[seat], weights.second, weights.second_bias, -np.inf)

    highest = -np.inf
    for seat in range(board.players):
        layers.chances[seat] = rating = rating_of(board, weights, seat, layers)
        highest = rating if rating > highest else highest
    total = 0.0
    for seat in range(board.players):
        layers.chances[seat] = exponential(layers.chances[seat] - highest)
        total += layers.chances[seat]
    for seat in range(board.players):
        layers.chances[seat] /= total
