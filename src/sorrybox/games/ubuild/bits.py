"""Sets of squares as signed 64-bit words."""

from typing import Any

import numpy as np

from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import compile_as, kernel


def count(bits: int) -> int:
    return (int(bits) % (1 << SQUARES)).bit_count()


def _population_signature(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


# Compiled, `count` is the processor's own instruction.
compile_as(count, _population_signature)


@kernel
def bit(square: int) -> int:
    return int(np.int64(1) << np.int64(square))


@kernel
def lowest(bits: int) -> int:
    word = np.int64(bits)
    return count(int(~word & (word - 1)))


@kernel
def without_lowest(bits: int) -> int:
    word = np.int64(bits)
    return int(word & (word - 1))


@kernel
def nth(bits: int, number: int) -> int:
    """Square `number` of a set, counting from 0."""
    for _ in range(number):
        bits = without_lowest(bits)
    return lowest(bits)
