"""A maze and its pawns as SVG, for notebooks, frames and print. Letters say all that colours do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.squares import FILES, WIDTH, grid, read_square, square_name
from sorrybox.render import svg
from sorrybox.render.scene import MazeData, Pawns, sorry_squares, stacks
from sorrybox.support.catalogue import Catalogue
from sorrybox.support.messages import message

# A picture on a screen, in pixels.
_CELL, _MARGIN, _MILLIMETRE = 52, 24, 2.6


@dataclass(frozen=True)
class Frame:
    """Where the grid lies. Walls and lettering are sized in `mm`, the length of a millimetre of print."""

    left: float
    bottom: float
    cell: float
    mm: float = 1

    def center(self, square: str) -> tuple[float, float]:
        rank, file = divmod(read_square(square), WIDTH)
        return self.left + (file + 0.5) * self.cell, self.bottom - (rank + 0.5) * self.cell


def maze_picture(maze: MazeData, pawns: Pawns, caption: str, words: Catalogue) -> str:
    side = maze["size"] * _CELL + 2 * _MARGIN
    shapes = maze_shapes(maze, pawns, Frame(_MARGIN, side - _MARGIN, _CELL, _MILLIMETRE), words)
    return svg.document(side, side, caption, [*shapes, svg.label(side / 2, _MARGIN / 2, caption, 12)])


def maze_shapes(maze: MazeData, pawns: Pawns, frame: Frame, words: Catalogue) -> Iterator[str]:
    crowds = _crowds(maze, pawns)
    yield from _floor(maze, frame)
    yield from (shape for square, shape in _names(maze, frame, words) if square not in crowds)
    for slot, stack in stacks(maze).items():
        yield from _wall(slot, stack, frame, words)
    for square, crowd in crowds.items():
        yield from _pawns(square, crowd, frame, words)


def _floor(maze: MazeData, frame: Frame) -> Iterator[str]:
    box = partial(svg.box, pen=0.35 * frame.mm, corner=0.5 * frame.mm)
    cell, side, rim = frame.cell, frame.cell * maze["size"], 4.5 * frame.mm
    for square in map(square_name, grid(maze["size"])):
        yield box(*frame.center(square), cell, cell, "floor" if square in maze["sorry"] else "", edge="faint")
    for color in COLORS:
        yield box(*frame.center(maze[color]["home"]), 0.66 * cell, 0.66 * cell, color)
    yield box(frame.left + side / 2, frame.bottom - side / 2, side, side, "", edge="ink")
    for rank, file in enumerate(FILES[: maze["size"]], 1):
        x, y = frame.center(f"{file}{rank}")
        yield svg.label(x, frame.bottom + rim, file, rim, bold=True)
        yield svg.label(frame.left - rim, y, str(rank), rim, bold=True)


def _names(maze: MazeData, frame: Frame, words: Catalogue) -> Iterator[tuple[str, str]]:
    """What is written on the floor, and on which square."""
    cell, sorry, home = frame.cell, words.say(message("picture.sorry")), words.say(message("picture.home"))
    for square in maze["sorry"]:
        yield square, svg.label(*frame.center(square), sorry, cell / 6.5, bold=True)
    for color in COLORS:
        x, y = frame.center(square := maze[color]["home"])
        for text, lower in ((words.say(message("name.person", color=color)), -cell / 10), (home, cell / 10)):
            yield square, svg.label(x, y + lower, text, cell / 6, bold=True, on=color)


def _wall(slot: str, stack: list[str], frame: Frame, words: Catalogue) -> Iterator[str]:
    """Labelled from the bottom up, so that a barricade reads as R+W."""
    (x, y), (other_x, other_y) = map(frame.center, slot.split("-"))
    flat, x, y, mm = x == other_x, (x + other_x) / 2, (y + other_y) / 2, frame.mm
    length, thickness = frame.cell - 5.6 * mm, (3 + 1.2 * len(stack)) * mm
    width, height = (length, thickness) if flat else (thickness, length)
    yield svg.box(x, y, width, height, stack[0], edge="ink", pen=0.35 * mm, corner=0.5 * mm)
    letters = " + ".join(_initial(color, words) for color in stack).split()
    lines = ["".join(letters)] if flat else letters
    for number, line in enumerate(lines):
        yield svg.label(x, y + (number - len(lines) // 2) * 2.7 * mm, line, 3 * mm, bold=True, on=stack[0])


def _crowds(maze: MazeData, pawns: Pawns) -> dict[str, list[tuple[str, str]]]:
    """The pawns on each square. The colours spread out over the SORRY! space."""
    crowds, sorry = defaultdict(list), sorry_squares(maze)
    for number, (color, spaces) in enumerate(pawns.items()):
        shared = {"home": maze[color]["home"], "sorry": sorry[number % len(sorry)]}
        for pawn, space in spaces.items():
            crowds[shared.get(space, space)].append((color, pawn))
    return crowds


def _pawns(square: str, crowd: list[tuple[str, str]], frame: Frame, words: Catalogue) -> Iterator[str]:
    (middle_x, middle_y), across = frame.center(square), ceil(sqrt(len(crowd)))
    room, rows = 0.76 * frame.cell / across, ceil(len(crowd) / across)
    for number, (color, pawn) in enumerate(crowd):
        row, column = divmod(number, across)
        x, y = middle_x + room * (column - (across - 1) / 2), middle_y + room * (row - (rows - 1) / 2)
        radius = min(room / 2, frame.cell * (0.3 if pawn == "large" else 0.21))
        yield svg.disc(x, y, radius, color)
        yield svg.label(x, y, _initial(color, words) if pawn == "large" else pawn[-1], radius * 1.2, on=color)


def _initial(color: str, words: Catalogue) -> str:
    return words.say(message(f"initial.{color}"))
