"""A maze as numbers, whether or not it can be played, and the board and first position that it gives."""

from collections import Counter
from dataclasses import dataclass

from sorrybox.games.colors import NOBODY
from sorrybox.games.ubuild.layout import BOARD, HOME, LARGE, POSITION, SORRY, Board, Position
from sorrybox.games.ubuild.squares import grid, slot_bits, slots_around, square_bits
from sorrybox.support.kernels import blank


@dataclass(frozen=True)
class Plan:
    """Squares and slots are sorted numbers; `homes` and `walls` go by colour."""

    size: int
    sorry: tuple[int, ...]
    white: tuple[int, ...]
    homes: tuple[int, ...]
    walls: tuple[tuple[int, ...], ...]

    def slots(self) -> set[int]:
        """The rim and the inside of the SORRY! space have none."""
        outside = set(grid(self.size)) - set(self.sorry)
        return {slot for square in outside for slot in slots_around(square, self.size)}

    def board(self) -> Board:
        """A board with this maze on it, and no players or dice yet."""
        board = blank(BOARD)
        board.slots[:] = slot_bits(self.slots())
        board.colored[:] = slot_bits(slot for walls in self.walls for slot in walls)
        board.sorry = square_bits(self.sorry)
        for color, home in enumerate(self.homes):
            board.own[color] = slot_bits(self.walls[color])
            board.home[color] = square_bits([home])
            board.enterable[color] = square_bits(set(grid(self.size)) - set(self.homes) | {home})
        return board

    def position(self) -> Position:
        position = blank(POSITION)
        position.white[:] = slot_bits(self.white)
        position.doubled[:] = slot_bits(slot for slot, walls in Counter(self.white).items() if walls > 1)
        position.pawns[:] = SORRY
        position.pawns[:, LARGE] = HOME
        position.color = position.winner = NOBODY
        return position
