"""Hashes of the parts of a position, by which the search knows what it has already measured."""

import numpy as np

from sorrybox.games.ubuild.layout import LARGE, SMALL1, SMALL2, Position
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import mix


@kernel
def blend(key: int, word: int) -> int:
    """One more word in a hash, which is never 0: that marks an empty entry."""
    # Uncompiled, only NumPy's own integers may wrap around into unsigned ones.
    old, new = np.uint64(np.int64(key)), np.uint64(np.int64(word))
    return int(np.int64(mix(mix(old) ^ new)) | 1)


@kernel
def walls_key(position: Position) -> int:
    key = 1
    for way in range(2):
        key = blend(blend(key, position.white[way]), position.doubled[way])
    return key


@kernel
def color_key(position: Position, color: int) -> int:
    """A colour's pawns and progress as one number, the same whichever small pawn is which."""
    one, other = position.pawns[color, SMALL1], position.pawns[color, SMALL2]
    smalls = one << 8 | other if one < other else other << 8 | one
    flags = 2 * np.int64(position.tagged[color]) + np.int64(position.started[color])
    return int(smalls << 16 | position.pawns[color, LARGE] << 8 | flags)
