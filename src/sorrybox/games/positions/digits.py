"""Many small numbers packed into one large one, each taking only the room that its range needs."""

import string
from collections.abc import Iterable, Sequence
from typing import TypeVar

Entry = TypeVar("Entry")

# Letters and digits alone, as messaging apps cut other marks off the end of a link.
ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase


def spelled(number: int) -> str:
    """The lowest digit first."""
    text = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        text += ALPHABET[digit]
    return text


def unspelled(text: str) -> int:
    number = 0
    for character in reversed(text):
        number = number * len(ALPHABET) + ALPHABET.index(character)
    return number


class Writer:
    def __init__(self) -> None:
        self.packed, self._scale = 0, 1

    def number(self, value: int, below: int) -> None:
        self.packed += int(value) * self._scale
        self._scale *= below

    def one_of(self, value: Entry, known: Sequence[Entry]) -> None:
        self.number(known.index(value), len(known))

    def flags(self, values: Iterable[object]) -> None:
        for value in values:
            self.number(bool(value), 2)

    def several(self, values: Sequence[Entry], known: Sequence[Entry], most: int) -> None:
        self.number(len(values), most + 1)
        for value in values:
            self.one_of(value, known)


class Reader:
    """Takes out what a Writer put in, in the same order. Whatever it is given, each value is in its range."""

    def __init__(self, packed: int) -> None:
        self._packed = packed

    @property
    def is_spent(self) -> bool:
        return not self._packed

    def number(self, below: int) -> int:
        self._packed, value = divmod(self._packed, below)
        return value

    def one_of(self, known: Sequence[Entry]) -> Entry:
        return known[self.number(len(known))]

    def flags(self, count: int) -> list[bool]:
        return [bool(self.number(2)) for _ in range(count)]

    def several(self, known: Sequence[Entry], most: int) -> list[Entry]:
        return [self.one_of(known) for _ in range(self.number(most + 1))]
