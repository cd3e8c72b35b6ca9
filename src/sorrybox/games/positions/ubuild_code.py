"""The numbers of a U-Build code: the maze, the options, the board and the turn so far.

Stored codes depend on their order and ranges, so a change here needs a new version.
"""

import struct
from typing import Any

from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.positions.digits import Reader, Writer
from sorrybox.games.positions.ubuild import checked, with_walls
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import (
    CLAW,
    HOME,
    PAWNS,
    RED_FACES,
    ROLL,
    SORRY,
    Position,
    Red,
    decode,
    encode,
)
from sorrybox.games.ubuild.maze import Maze, shelf_maze, shelf_names
from sorrybox.games.ubuild.notation import spell
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.squares import grid, slot_name, slots_around
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message

_SIZES, _PIPS, _MOST_FACES, _MOST_LISTED = range(4, 9), range(1, 13), 12, 255
_VARIANTS = ("barricades", "fast", "two_sets")
# After None come all eight bytes of some other chance.
_PERCENTS = (*(percent / 100 for percent in range(101)), None)
_PHASES = (Phase.ROLL, Phase.PLAY, Phase.GRIP)
_MOVERS = (NOBODY, *range(len(COLORS)))


def write(state: UBuildState, writer: Writer) -> None:
    game, position = state.game, state.position
    _write_maze(game.maze.plan, writer)
    _write_options(game, writer)
    writer.several(state.maze.plan.white, _slots(game.maze.size), _MOST_LISTED)
    for color in map(COLORS.index, game.colors_in_play):
        writer.flags([position.tagged[color], position.started[color]])
        for space in position.pawns[color].tolist():
            writer.one_of(space, _spaces(game.maze.size))
    writer.number(position.player, game.players)
    # A win shows in the pawns.
    writer.one_of(Phase.ROLL if state.is_over else state.phase, _PHASES)
    if state.phase in (Phase.PLAY, Phase.GRIP):
        _write_turn(position, writer)
    if state.phase == Phase.GRIP:
        _, color, space, _ = decode(int(position.claw))
        writer.number(color, len(COLORS))
        writer.one_of(space, (HOME, SORRY))


def read(reader: Reader) -> UBuildState:
    game = UBuild(maze=_read_maze(reader), **_read_options(reader))
    position = with_walls(game, list(map(slot_name, reader.several(_slots(game.maze.size), _MOST_LISTED))))
    for color in map(COLORS.index, game.colors_in_play):
        position.tagged[color], position.started[color] = reader.flags(2)
        position.pawns[color] = [reader.one_of(_spaces(game.maze.size)) for _ in PAWNS]
    position.player = reader.number(game.players)
    phase = reader.one_of(_PHASES)
    if phase != Phase.ROLL:
        _read_turn(game, position, reader)
    state = checked(game, position)
    # The rules themselves judge the attempt, from the state before it.
    if phase == Phase.GRIP:
        return state.apply(spell(encode(CLAW, reader.number(len(COLORS)), reader.one_of((HOME, SORRY)), 0)))
    return state


def _slots(size: int) -> list[int]:
    return sorted({slot for square in grid(size) for slot in slots_around(square, size)})


def _spaces(size: int) -> list[int]:
    return [*grid(size), HOME, SORRY]


def _write_maze(plan: Plan, writer: Writer) -> None:
    """In full, even if it is on the shelf, which may differ from one copy of the game to the next."""
    squares, slots = grid(plan.size), _slots(plan.size)
    writer.one_of(plan.size, _SIZES)
    writer.several(plan.sorry, squares, len(squares))
    for home in plan.homes:
        writer.one_of(home, squares)
    for walls in (plan.white, *plan.walls):
        writer.several(walls, slots, _MOST_LISTED)


def _read_maze(reader: Reader) -> Maze:
    size = reader.one_of(_SIZES)
    squares, slots = grid(size), _slots(size)
    sorry = tuple(reader.several(squares, len(squares)))
    homes = tuple(reader.one_of(squares) for _ in COLORS)
    white, *walls = (tuple(reader.several(slots, _MOST_LISTED)) for _ in ("white", *COLORS))
    maze = Maze(Plan(size, sorry, white, homes, tuple(walls)))
    # A code holds no name, but the shelf may know one.
    known = (shelved for shelved in map(shelf_maze, shelf_names()) if shelved == maze)
    return next(known, None) or Maze.from_data(maze.to_data(), "maze")


def _write_options(game: UBuildSetup, writer: Writer) -> None:
    writer.several(game.colors, COLORS, len(COLORS))
    writer.flags(getattr(game, variant) for variant in _VARIANTS)
    writer.several(game.blue_die, _PIPS, _MOST_FACES)
    writer.several(game.red_die, RED_FACES, _MOST_FACES)
    writer.one_of(game.claw_chance if game.claw_chance in _PERCENTS else None, _PERCENTS)
    if game.claw_chance not in _PERCENTS:
        for byte in struct.pack("<d", game.claw_chance):
            writer.number(byte, 256)


def _read_options(reader: Reader) -> dict[str, Any]:
    options: dict[str, Any] = {"colors": reader.several(COLORS, len(COLORS))}
    options.update(zip(_VARIANTS, reader.flags(len(_VARIANTS)), strict=True))
    options["blue_die"] = reader.several(_PIPS, _MOST_FACES)
    options["red_die"] = reader.several(RED_FACES, _MOST_FACES)
    if (chance := reader.one_of(_PERCENTS)) is None:
        (chance,) = struct.unpack("<d", bytes(reader.number(256) for _ in range(8)))
    return options | {"claw_chance": chance}


def _write_turn(position: Position, writer: Writer) -> None:
    """At a grip, the turn as it stood before the attempt."""
    writer.one_of(position.pips, _PIPS)
    writer.number(position.red, len(RED_FACES))
    writer.one_of(position.color, _MOVERS)
    for pips in position.spent:
        writer.number(pips, int(position.pips) + 1)
    writer.flags(position.moved)
    writer.flags(
        flag and position.phase != Phase.GRIP for flag in (position.red_played, position.moving_over)
    )


def _read_turn(game: UBuild, position: Position, reader: Reader) -> None:
    pips, red = reader.one_of(_PIPS), reader.number(len(RED_FACES))
    game.start().apply(spell(encode(ROLL, pips, red, 0)))  # refused if the dice lack these faces
    position.phase, position.pips, position.red = Phase.PLAY, pips, red
    position.color = reader.one_of(_MOVERS)
    position.spent[:] = [reader.number(pips + 1) for _ in PAWNS]
    position.moved[:] = reader.flags(len(PAWNS))
    position.red_played, position.moving_over = reader.flags(2)
    if position.red_played and red == Red.IGNORE:
        raise InputError(message("position.turn"))
