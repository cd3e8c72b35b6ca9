"""Squares and slots, by name and by number.

Square `a1` is 0, `b1` is 1 and `a2` is 8, whatever the maze's size, so a set of squares fits one 64-bit
word. A slot is the square to its left (EAST of it) or, plus 64, the square below it (NORTH of it).
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import plain, quoted

FILES = "abcdefgh"
WIDTH = 8
SQUARES = WIDTH * WIDTH
EAST, NORTH = 0, 1


@cache
def square_name(square: int) -> str:
    return f"{FILES[square % WIDTH]}{square // WIDTH + 1}"


def read_square(name: str) -> int:
    if not (found := re.fullmatch(r"([a-h]) ?([1-8])", plain(name))):
        raise InputError(message("notation.square", value=quoted(name)))
    return FILES.index(found[1]) + WIDTH * (int(found[2]) - 1)


def sides(slot: int) -> tuple[int, int]:
    """The two squares that a slot parts, the lower or left one first."""
    way, square = divmod(slot, SQUARES)
    return square, square + (WIDTH if way == NORTH else 1)


def slot_between(one: int, other: int) -> int | None:
    low, high = sorted((one, other))
    if high - low == WIDTH:
        return NORTH * SQUARES + low
    return EAST * SQUARES + low if high - low == 1 and high % WIDTH else None


@cache
def slot_name(slot: int) -> str:
    return "-".join(map(square_name, sides(slot)))


def read_slot(name: str) -> int:
    if not (found := re.fullmatch(r"([a-h][1-8])-*([a-h][1-8])", plain(name).replace(" ", ""))):
        raise InputError(message("notation.slot", value=quoted(name)))
    slot = slot_between(read_square(found[1]), read_square(found[2]))
    if slot is None:
        raise InputError(message("notation.no_edge", value=quoted(name)))
    return slot


def grid(size: int) -> list[int]:
    return [rank * WIDTH + file for rank in range(size) for file in range(size)]


def slots_around(square: int, size: int) -> dict[int, int]:
    """Each slot beside a square of the grid, and the square beyond it."""
    rank, file = divmod(square, WIDTH)
    near = [(rank, file + 1), (rank + 1, file), (rank, file - 1), (rank - 1, file)]
    beyond = [r * WIDTH + f for r, f in near if 0 <= r < size and 0 <= f < size]
    return {slot: other for other in beyond if (slot := slot_between(square, other)) is not None}


def square_bits(squares: Iterable[int]) -> int:
    """A set of squares as a signed 64-bit word, the only kind that kernels use."""
    bits = sum(1 << square for square in set(squares))
    return bits - (1 << SQUARES) if bits >> (SQUARES - 1) else bits


def slot_bits(slots: Iterable[int]) -> list[int]:
    """A set of slots as two words, EAST and NORTH."""
    places = [divmod(slot, SQUARES) for slot in slots]
    return [square_bits(square for way, square in places if way == wanted) for wanted in (EAST, NORTH)]


def squares_in(bits: int) -> list[int]:
    squares, bits = [], int(bits) % (1 << SQUARES)
    while bits:
        squares.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return squares


def slots_in(words: Iterable[int]) -> list[int]:
    east, north = words
    return squares_in(east) + [NORTH * SQUARES + square for square in squares_in(north)]


@lru_cache(maxsize=1 << 13)
def slot_names(east: int, north: int) -> tuple[str, ...]:
    """Remembered, as most actions move no wall."""
    return tuple(map(slot_name, slots_in((east, north))))
