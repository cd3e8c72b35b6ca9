"""A maze: its file format, and the shelf of mazes that come with the game."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from pathlib import Path
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.display import renderers
from sorrybox.games.errors import MazeError
from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.games.ubuild.maze_file import FORMAT, KEYS, maze_data
from sorrybox.games.ubuild.maze_rules import problems
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import SQUARES, WIDTH, read_slot, read_square, slot_name, square_name
from sorrybox.support.checks import known_format, sequence, string, table, whole_number
from sorrybox.support.documents import dump_toml
from sorrybox.support.errors import InputError
from sorrybox.support.files import blaming, read_bytes, warn_about, write_atomically
from sorrybox.support.messages import Message, message
from sorrybox.support.text import plain, suggestion, visible

SMALLEST = 4
MAX_NAME = 200

_SHELF = Path(__file__).with_name("shelf")


@dataclass(frozen=True)
class Maze:
    """A playable maze. Make one with `load`, `parse` or `from_data`. Equal mazes have the same walls.

    Its dice and Claw odds, where it has any, are those of a game that is given none.
    """

    plan: Plan
    name: str = field(default="", compare=False)
    blue_die: tuple[int, ...] | None = field(default=None, compare=False)
    red_die: tuple[str, ...] | None = field(default=None, compare=False)
    claw_chance: float | None = field(default=None, compare=False)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Maze":
        """The maze in a TOML file or, if there is no such file, the maze of that name on the shelf."""
        source = os.fspath(path)
        with blaming(source, MazeError):
            if isinstance(path, str) and path.replace("-", "").isalpha() and not Path(path).is_file():
                if plain(path) not in shelf_names():
                    raise InputError(
                        message("maze_file.not_found", suggestion=suggestion(plain(path), shelf_names()))
                    )
                return shelf_maze(plain(path))
            content = read_bytes(path)
        return cls.parse(content, source)

    @classmethod
    def parse(cls, content: bytes | str, source: str = "") -> "Maze":
        """The maze in some TOML. `source` goes in front of any error."""
        with blaming(source, MazeError):
            data, warnings = maze_data(content)
            maze = cls.from_data(data)
        warn_about(source, warnings)
        return maze

    @classmethod
    def from_data(cls, data: object, source: str = "") -> "Maze":
        """The maze in a mapping shaped like the file."""
        with blaming(source, MazeError):
            maze = unchecked_maze(data)
            if found := problems(maze.plan):
                raise InputError(reduce(_both, (problem.message for problem in found[:3])))
        return cls(**vars(maze))

    @property
    def size(self) -> int:
        return self.plan.size

    @property
    def dice(self) -> dict[str, Any]:
        """Those of its dice and Claw odds that it has, as plain data."""
        given = {key: value for key in USUAL_DICE if (value := getattr(self, key)) is not None}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in given.items()}

    def to_data(self) -> dict[str, Any]:
        """The keys of the file, with every list of squares or slots sorted."""
        plan = self.plan
        colors = {
            color: {"home": square_name(home), "walls": sorted(map(slot_name, walls))}
            for color, home, walls in zip(COLORS, plan.homes, plan.walls, strict=True)
        }
        sorry, white = sorted(map(square_name, plan.sorry)), sorted(map(slot_name, plan.white))
        return {"name": self.name, "size": plan.size, "sorry": sorry, "white": white, **self.dice, **colors}

    def dumps(self) -> str:
        """In the oldest format that can hold it."""
        return dump_toml({"format": FORMAT if self.dice else 1, **self.to_data()})

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps())

    def with_white(self, slots: Iterable[int], name: str) -> "Maze":
        """This maze with its white walls in other slots, which must have room for them."""
        return replace(self, plan=replace(self.plan, white=tuple(sorted(slots))), name=name[:MAX_NAME])

    def __str__(self) -> str:
        return renderers().maze_text(self)

    def __repr__(self) -> str:
        return f"<Maze {self.name!r}: {self.size}x{self.size}, {len(self.plan.white)} white walls>"

    def _repr_svg_(self) -> str:
        return renderers().maze_svg(self)


def shelf_names() -> list[str]:
    return sorted((file.stem for file in _SHELF.glob("*.toml")), key=lambda name: (name != "standard", name))


@cache
def shelf_maze(name: str) -> Maze:
    """Taken on trust, so that showing one waits for no kernel. The tests check the whole shelf."""
    return unchecked_maze(maze_data(read_bytes(_SHELF / f"{name}.toml"))[0])


def unchecked_maze(data: object) -> Maze:
    """Only the spelling is checked, not whether it can be played."""
    known_format(data, FORMAT)
    keys = table(data, "", KEYS, required=("size", "sorry", *COLORS))
    name = visible(string(keys.get("name", ""), "name", MAX_NAME))
    colors = {color: table(keys[color], color, ("home", "walls"), ("home", "walls")) for color in COLORS}
    plan = Plan(
        size=whole_number(keys["size"], "size", SMALLEST, WIDTH),
        sorry=tuple(sorted(set(_read_all(keys["sorry"], "sorry", read_square)))),
        white=_read_all(keys.get("white", []), "white", read_slot),
        homes=tuple(_read_all([colors[color]["home"]], f"{color}.home", read_square)[0] for color in COLORS),
        walls=tuple(_read_all(colors[color]["walls"], f"{color}.walls", read_slot) for color in COLORS),
    )
    return Maze(plan, name, **read_dice(keys))


def _both(earlier: Message, later: Message) -> Message:
    return message("input.several", earlier=earlier, later=later)


def _read_all(names: object, place: str, read: Callable[[str], int]) -> tuple[int, ...]:
    spelled = [string(name, place).strip(" ;") for name in sequence(names, place, 0, 4 * SQUARES)]
    with blaming(place):
        return tuple(sorted(map(read, spelled)))
