"""Ways to repeat a maze's parts for all the colours."""

from collections.abc import Callable
from dataclasses import dataclass

from sorrybox.games.ubuild.squares import WIDTH, sides, slot_between

QUARTER_TURN = "quarter turn"

# Where a square's copies go, given its distances from the west, south, east and north edges. A pair is a
# copy's distances from the west and the south.
SYMMETRIES: dict[str, Callable[[int, int, int, int], list[tuple[int, int]]]] = {
    QUARTER_TURN: lambda w, s, e, n: [(s, e), (e, n), (n, w)],
    "both mirrors": lambda w, s, e, n: [(w, n), (e, n), (e, s)],
    "both diagonals": lambda w, s, e, n: [(s, w), (e, n), (n, e)],
    "half turn": lambda w, s, e, n: [(e, n)],
    "left and right": lambda w, s, e, n: [(e, s)],
    "top and bottom": lambda w, s, e, n: [(w, n)],
    "rising diagonal": lambda w, s, e, n: [(s, w)],
    "falling diagonal": lambda w, s, e, n: [(n, e)],
}


@dataclass(frozen=True)
class Symmetry:
    """Each makes red exactly like yellow, and blue like green, when the first turn rotates.

    Only a quarter turn makes all four alike: a mirror between red and blue would reverse the order of turns.
    """

    name: str
    size: int

    @property
    def copies(self) -> int:
        return len(self.squares(0))

    def squares(self, square: int) -> list[int]:
        """A square and its copies, in the order of their colours."""
        rank, file = divmod(square, WIDTH)
        images = SYMMETRIES[self.name](file, rank, self.size - 1 - file, self.size - 1 - rank)
        return [square, *(south * WIDTH + west for west, south in images)]

    def slots(self, slot: int) -> list[int]:
        pairs = zip(*map(self.squares, sides(slot)), strict=True)
        return [image for pair in pairs if (image := slot_between(*pair)) is not None]
