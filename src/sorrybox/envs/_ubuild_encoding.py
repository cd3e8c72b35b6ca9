"""How each seat sees U-Build: the board turned until its Home is at the bottom left, its own colours first.

Action ids are `end`, the Claw's attempts, and then planes of the turned board: one for each of the seat's
pawns, two to lift a wall and two to place it. A slot's two planes say east of this square and north of it.
Padding adds squares above the turned board and to its right.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._layout import NO_WALL, UNUSED, Lens, Section, spans
from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import CLAW, END, HOME, MAX_PIPS, MOVE, PAWNS, SORRY, WALL, decode, encode
from sorrybox.games.ubuild.notation import spell
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, WIDTH, grid, sides, slot_name
from sorrybox.support.kernels import struct

# The two halves of a wall move, as kinds of action that the engine doesn't have.
LIFT, PLACE = CLAW + 1, CLAW + 2


def _sections(size: int, colors: int, players: int, padded: bool) -> dict[str, Section]:
    plane = (size, size)
    return {
        "pawns": Section((colors, len(PAWNS), *plane)),
        "homes": Section((colors, *plane)),
        "own_walls": Section((colors, 2, *plane)),
        "colored_walls": Section((2, *plane)),
        "white_walls": Section((2, *plane), 2),
        "lifted": Section((2, *plane)),
        "sorry": Section(plane),
        "unused_homes": Section(plane),
        **({"board": Section(plane)} if padded else {}),
        "player": Section((players,)),
        "phase": Section((4,)),
        "blue_die": Section((1,), MAX_PIPS),
        "red_die": Section((3,)),
        "pips_left": Section((len(PAWNS),), MAX_PIPS),
        "moved": Section((len(PAWNS),)),
        "moving_color": Section((colors,)),
        "red_played": Section((1,)),
        "moving_over": Section((1,)),
        "claw": Section((colors, 2)),
        "tagged": Section((colors,)),
        "started": Section((colors,)),
        "variants": Section((2,)),
    }


_LARGEST = spans(_sections(WIDTH, len(COLORS), len(COLORS), padded=True))
_MOST_ACTIONS = 2 * len(COLORS) + (2 * len(PAWNS) + 4) * SQUARES

LENS = struct(
    agent_rolls=np.bool_,
    seat=np.int64,
    actions=np.int64,
    codes=(np.int64, _MOST_ACTIONS),
    area=np.int64,
    rank=(np.int64, len(COLORS)),  # by colour: its place among the colours in play, or NOBODY
    cell=(np.int64, (len(COLORS), SORRY + 1)),  # by colour and space: its place in a plane
    edge=(np.int64, 2 * SQUARES),  # by slot: its place in a pair of planes
    first_move=np.int64,
    first_lift=np.int64,
    first_place=np.int64,
    **dict.fromkeys(_LARGEST, np.int64),  # where each section starts
    backdrop=(np.int8, _LARGEST["variants"].stop),  # the observation's unchanging part
)


def sections(game: UBuild, pad_to: int | None) -> dict[str, Section]:
    return _sections(pad_to or game.maze.size, len(game.colors_in_play), game.players, bool(pad_to))


def lenses(game: UBuild, pad_to: int | None) -> NDArray[Any]:
    made, side = np.zeros(game.players, LENS), pad_to or game.maze.size
    for seat, lens in enumerate(made):
        colors = [COLORS.index(color) for owned in game.sets[seat:] + game.sets[:seat] for color in owned]
        lens.seat, lens.area = seat, side**2
        lens.rank[:] = [colors.index(color) if color in colors else NOBODY for color in range(len(COLORS))]
        for section, span in spans(sections(game, pad_to)).items():
            lens[section] = span.start
        cells = _turned(game.maze.size, game.maze.plan.homes[colors[0]], side)
        _map_board(lens, game, cells)
        _paint_backdrop(lens, game, cells)
        if pad_to:
            lens.backdrop[[lens.board + cell for cell in cells.values()]] = 1
        _number_actions(lens, game, colors)
    return made


def name(code: int) -> str:
    kind, slot, _, _ = decode(code)
    if kind in (LIFT, PLACE):
        return f"{'lift' if kind == LIFT else 'place'} {slot_name(slot)}"
    return spell(code)


def steps(code: int) -> list[int]:
    kind, source, target, _ = decode(code)
    return [encode(LIFT, source, 0, 0), encode(PLACE, target, 0, 0)] if kind == WALL else [code]


def slot_lifted(code: int) -> int:
    kind, slot, _, _ = decode(code)
    return slot if kind == LIFT else NO_WALL


def _turned(size: int, home: int, side: int) -> dict[int, int]:
    """Each square's cell in a plane, after the quarter turns that bring `home` nearest to cell 0."""
    squares = np.reshape(grid(size), (size, size))
    views = [np.rot90(squares, quarters).ravel().tolist() for quarters in range(4)]
    nearest = min(views, key=lambda view: sum(divmod(view.index(home), size)))
    return {square: place // size * side + place % size for place, square in enumerate(nearest)}


def _map_board(lens: Lens, game: UBuild, cells: dict[int, int]) -> None:
    plan = game.maze.plan
    lens.cell[:, list(cells)] = list(cells.values())
    lens.cell[:, HOME] = [cells[home] for home in plan.homes]
    lens.cell[:, SORRY] = min(cells[square] for square in plan.sorry)
    for slot in plan.slots():
        low, high = sorted(cells[square] for square in sides(slot))
        lens.edge[slot] = (EAST if high - low == 1 else NORTH) * lens.area + low


def _paint_backdrop(lens: Lens, game: UBuild, cells: dict[int, int]) -> None:
    plan, backdrop = game.maze.plan, lens.backdrop
    backdrop[[lens.sorry + cells[square] for square in plan.sorry]] = 1
    backdrop[lens.variants : lens.variants + 2] = game.barricades, game.fast
    for rank, home, walls in zip(lens.rank, plan.homes, plan.walls, strict=True):
        edges = lens.edge[list(walls)]
        backdrop[lens.colored_walls + edges] = 1
        if rank == NOBODY:
            backdrop[lens.unused_homes + cells[home]] = 1
        else:
            backdrop[lens.homes + rank * lens.area + cells[home]] = 1
            backdrop[lens.own_walls + rank * 2 * lens.area + edges] = 1


def _number_actions(lens: Lens, game: UBuild, colors: list[int]) -> None:
    plan, sets, area = game.maze.plan, len(game.sets[0]), lens.area
    claws = [encode(CLAW, color, space, 0) for color in colors[sets:] for space in (HOME, SORRY)]
    lens.first_move = 1 + len(claws)
    lens.first_lift = lens.first_move + sets * len(PAWNS) * area
    lens.first_place = lens.first_lift + 2 * area
    lens.actions = lens.first_place + 2 * area
    codes = lens.codes
    codes[:] = UNUSED
    codes[: lens.first_move] = [END, *claws]
    spaces = [*set(grid(plan.size)) - {*plan.sorry, *plan.homes}, HOME, SORRY]
    for rank, color in enumerate(colors[:sets]):
        for pawn in range(len(PAWNS)):
            plane = lens.first_move + (rank * len(PAWNS) + pawn) * area
            codes[plane + lens.cell[color, spaces]] = [encode(MOVE, color, pawn, space) for space in spaces]
    slots = list(plan.slots())
    for kind, first in ((LIFT, lens.first_lift), (PLACE, lens.first_place)):
        codes[first + lens.edge[slots]] = [encode(kind, slot, 0, 0) for slot in slots]
