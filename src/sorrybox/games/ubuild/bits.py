"""Sets of squares as signed 64-bit words."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import intrinsic, overload

from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel


def count(bits: int) -> int:
    return (int(bits) % (1 << SQUARES)).bit_count()


def _counter(bits: Any) -> Callable[[Any], Any]:
    return lambda bits: _population(bits)


def _population_signature(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


# Compiled, `count` is the processor's own instruction.
_population = intrinsic(_population_signature)
overload(count, strict=False)(_counter)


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
