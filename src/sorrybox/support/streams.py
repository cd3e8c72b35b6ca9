"""Random numbers for kernels: SplitMix64 streams, passed in and never global."""

import hashlib
import secrets
from typing import Annotated, TypeAlias

import numpy as np

from sorrybox.support.kernels import Struct, blank, kernel, struct

STREAM = struct(state=np.uint64)
Stream: TypeAlias = Annotated[Struct, STREAM]

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def key_of(seed: int | None) -> np.uint64:
    """Any integer as 64 well-mixed bits; fresh ones for None."""
    if seed is None:
        return np.uint64(secrets.randbits(64))
    return np.uint64(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8], "big"))


def new_stream(seed: int | None) -> Stream:
    stream = blank(STREAM)
    stream.state = key_of(seed)
    return stream


@kernel
def mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


@kernel
def branch(stream: Stream, key: np.uint64, number: int) -> None:
    """Restart `stream` as branch `number` of `key`: the same whichever worker asks, in whatever order."""
    stream.state = mix(key + np.uint64(number + 1) * _STRIDE)


@kernel
def draw_bits(stream: Stream) -> np.uint64:
    stream.state += _STRIDE
    return mix(stream.state)


@kernel
def below(stream: Stream, count: int) -> int:
    """A number from 0 to `count` - 1; uneven by at most `count` parts in 2**32."""
    return int(np.int64(((draw_bits(stream) >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32)))


@kernel
def uniform(stream: Stream) -> float:
    return float(draw_bits(stream) >> np.uint64(11)) / 2.0**53
