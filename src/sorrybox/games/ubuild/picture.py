"""A maze and its pawns as SVG, for notebooks."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt

from sorrybox.games import svg
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.drawing import Pawns
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import FILES, NORTH, SQUARES, WIDTH, grid, read_square

_CELL = 52
_MARGIN = 24


def as_svg(plan: Plan, pawns: Pawns, caption: str) -> str:
    side = plan.size * _CELL + 2 * _MARGIN
    shapes = [
        *_floor(plan),
        *_walls(plan),
        *_pawns(plan, pawns),
        svg.label(side / 2, _MARGIN / 2, caption, 11),
    ]
    return svg.picture(side, side, caption, shapes)


def _corner(plan: Plan, square: int) -> tuple[int, int]:
    return _MARGIN + square % WIDTH * _CELL, _MARGIN + (plan.size - 1 - square // WIDTH) * _CELL


def _floor(plan: Plan) -> Iterator[str]:
    paints = dict(zip(plan.homes, COLORS, strict=True)) | dict.fromkeys(plan.sorry, "ink")
    for square in grid(plan.size):
        x, y = _corner(plan, square)
        yield svg.box(x + 1, y + 1, _CELL - 2, _CELL - 2, paints.get(square, "floor"))
    for line in range(plan.size):
        x, y = _corner(plan, line * WIDTH + line)
        yield svg.label(x + _CELL / 2, plan.size * _CELL + 1.5 * _MARGIN, FILES[line])
        yield svg.label(_MARGIN / 2, y + _CELL / 2, str(line + 1))


def _walls(plan: Plan) -> Iterator[str]:
    colored = [(slot, color) for color, walls in zip(COLORS, plan.walls, strict=True) for slot in walls]
    built = set()
    for slot, paint in [*colored, *((slot, "white") for slot in plan.white)]:
        inset = 14 if slot in built else 3
        built.add(slot)
        x, y = _corner(plan, slot % SQUARES)
        if slot // SQUARES == NORTH:
            yield svg.box(x + inset, y - 4, _CELL - 2 * inset, 8, paint, edge=True)
        else:
            yield svg.box(x + _CELL - 4, y + inset, 8, _CELL - 2 * inset, paint, edge=True)


def _pawns(plan: Plan, pawns: Pawns) -> Iterator[str]:
    crowds = defaultdict(list)
    for seat, (color, spaces) in enumerate(pawns.items()):
        shared = {"home": plan.homes[COLORS.index(color)], "sorry": plan.sorry[seat % len(plan.sorry)]}
        for pawn, space in spaces.items():
            crowds[shared[space] if space in shared else read_square(space)].append((color, pawn))
    for square, crowd in crowds.items():
        left, top = _corner(plan, square)
        across = ceil(sqrt(len(crowd)))
        room = (_CELL - 8) / across
        for number, (color, pawn) in enumerate(crowd):
            x, y = left + 4 + room * (number % across + 0.5), top + 4 + room * (number // across + 0.5)
            radius = min(room / 2, 18 if pawn == "large" else 11)
            yield svg.disc(x, y, radius, color)
            yield svg.label(x, y, color[0].upper() if pawn == "large" else pawn[-1], radius * 1.2, on=color)
