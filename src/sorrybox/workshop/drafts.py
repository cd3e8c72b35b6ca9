"""The editor's drafts: what is wrong with one, and its TOML file in both directions.

A draft is a maze's data, playable or not, with the dice and Claw odds that go with it.
"""

import re
from dataclasses import asdict
from typing import Any

from sorrybox.games.errors import MazeError
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze, read_plan
from sorrybox.games.ubuild.maze_rules import Problem, closed_routes, problems
from sorrybox.games.ubuild.squares import grid, sides
from sorrybox.support.catalogue import english
from sorrybox.support.files import blaming, parse_toml
from sorrybox.workshop.shortest_routes import shortest_walks, warnings

_DICE = ("blue_die", "red_die", "claw_chance")
# A maze's file has no keys for dice, so they travel in a comment, as the flags that the terminal needs.
_DICE_COMMENT = re.compile(
    rb"# Play it with --blue-die ([\d,]+) --red-die ([a-z,]+) --claw-chance ([\d.e-]+)", re.ASCII
)


def review(maze_data: object, dice: dict[str, Any]) -> dict[str, Any]:
    """A draft's problems or else its routes and its file. Raises ValueError if it can't even be drawn."""
    maze = _drawable(maze_data)
    UBuild(**dice)
    found = problems(maze.plan)
    if not found:
        try:
            game = UBuild(4, maze=maze, **dice)
        except ValueError as error:
            homes = tuple(maze.to_data()[color]["home"] for color in closed_routes(maze.plan))
            found = [Problem(str(error), homes)]
        else:
            return {
                "problems": [],
                "warnings": [_sentence(english(warning)) for warning in warnings(game)],
                "routes": shortest_walks(maze.plan),
                "file": _file_of(game),
            }
    located = [asdict(problem) | {"message": _sentence(problem.message)} for problem in found]
    return {"problems": located, "warnings": [], "routes": {}, "file": None}


def read_file(content: bytes, source: str) -> dict[str, Any]:
    """The draft in a file. One that breaks the building rules is opened too, so that it can be mended."""
    with blaming(source, MazeError):
        draft: dict[str, Any] = {"maze": _drawable(parse_toml(content)).to_data()}
        # Without its zero bytes, UTF-16 reads as ASCII.
        if comment := _DICE_COMMENT.search(content.replace(b"\0", b"")):
            blue, red, claw = (part.decode().split(",") for part in comment.groups())
            with blaming("the comment about dice", ValueError):
                game = UBuild(blue_die=list(map(int, blue)), red_die=red, claw_chance=float(claw[0]))
            draft |= dice_of(game)
    return draft


def dice_of(game: UBuild) -> dict[str, Any]:
    return {key: value for key, value in game.options().items() if key in _DICE}


def _drawable(data: object) -> Maze:
    """A maze that may break any rule, but lies on its grid."""
    plan, name = read_plan(data)
    beside_walls = (square for walls in (plan.white, *plan.walls) for slot in walls for square in sides(slot))
    if not {*plan.sorry, *plan.homes, *beside_walls} <= set(grid(plan.size)):
        return Maze.from_data(data)  # which says what is outside
    return Maze(plan, name)


def _file_of(game: UBuild) -> str:
    if dice_of(game) == dice_of(UBuild()):
        return game.maze.dumps()
    blue, red = ",".join(map(str, game.blue_die)), ",".join(game.red_die)
    comment = f"# Play it with --blue-die {blue} --red-die {red} --claw-chance {game.claw_chance}"
    return f"{comment}\n{game.maze.dumps()}"


def _sentence(message: str) -> str:
    """A message without the file's key in front, which means nothing on the board."""
    message = re.sub(r"^(\w+)\.home: (\w+)", r"\1's Home, \2,", message)
    message = re.sub(r"^[\w.]+: ", "", message).replace("rest of the space", "rest of the SORRY! space")
    return (message if re.match(r"[a-h]\d", message) else message[0].upper() + message[1:]) + "."
