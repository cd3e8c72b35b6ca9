"""The editor's drafts: what is wrong with one, and its TOML file in both directions.

A draft is a maze's data, playable or not, with the dice and Claw odds that go with it.
"""

import re
from collections.abc import Mapping
from typing import Any, cast

from sorrybox.games.errors import MazeError
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze, read_plan
from sorrybox.games.ubuild.maze_rules import Problem, closed_routes, problems, shut_in
from sorrybox.games.ubuild.squares import grid, sides
from sorrybox.games.views import UBuildDice
from sorrybox.support.checks import table
from sorrybox.support.errors import InputError, simply
from sorrybox.support.files import blaming, parse_toml
from sorrybox.support.messages import message
from sorrybox.workshop.answers import Draft, DraftCheck, DraftProblem
from sorrybox.workshop.shortest_routes import shortest_walks, warnings

_DICE = ("blue_die", "red_die", "claw_chance")
# A maze's file has no keys for dice, so they travel in a comment, as the flags that the terminal needs.
_DICE_COMMENT = re.compile(
    rb"# Play it with --blue-die ([\d,]+) --red-die ([a-z,]+) --claw-chance ([\d.e-]+)", re.ASCII
)


def check(draft: Mapping[str, Any]) -> DraftCheck:
    """A draft's problems, or else its routes and its file. Raises InputError if it can't even be drawn."""
    draft = table(draft, "", ("maze", *_DICE), required=["maze"])
    maze = _drawable(draft["maze"])
    in_standard_maze = UBuild(4, **{key: draft[key] for key in _DICE if draft.get(key) is not None})
    if found := problems(maze.plan):
        return _unplayable(found)
    try:
        game = in_standard_maze.in_maze(maze)
    except InputError:
        # The maze and the dice are each sound, so they can only be wrong for each other.
        return _unplayable([shut_in(maze.plan, closed_routes(maze.plan))])
    return DraftCheck(
        problems=[],
        warnings=[message("sentence", clause=clause) for clause in warnings(game)],
        routes=shortest_walks(maze.plan),
        file=_file_of(game),
    )


def read_file(content: bytes, source: str) -> Draft:
    """The draft in a file. One that breaks the building rules is opened too, so that it can be mended."""
    with blaming(source, MazeError):
        maze, game = _drawable(parse_toml(content)), UBuild()
        # Without its zero bytes, UTF-16 reads as ASCII.
        if comment := _DICE_COMMENT.search(content.replace(b"\0", b"")):
            blue, red, claw = (part.decode().split(",") for part in comment.groups())
            with blaming(message("maze_file.dice_comment")):
                game = UBuild(blue_die=list(map(int, blue)), red_die=red, claw_chance=float(claw[0]))
    return cast(Draft, {"maze": maze.to_data(), **dice_of(game)})


def dice_of(game: UBuild) -> UBuildDice:
    return UBuildDice(blue_die=list(game.blue_die), red_die=list(game.red_die), claw_chance=game.claw_chance)


def _unplayable(found: list[Problem]) -> DraftCheck:
    shown = [
        DraftProblem(message=simply(problem.cause), squares=list(problem.squares), slots=list(problem.slots))
        for problem in found
    ]
    return DraftCheck(problems=shown, warnings=[], routes={}, file=None)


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
