"""The editor's drafts: what is wrong with one, and its TOML file in both directions.

A draft is a maze's data, playable or not, with the dice and Claw odds that go with it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from sorrybox.games.errors import MazeError
from sorrybox.games.ubuild.dead_ends import walled_in
from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze, unchecked_maze
from sorrybox.games.ubuild.maze_file import maze_data
from sorrybox.games.ubuild.maze_rules import Problem, closed_routes, problems, shut_in
from sorrybox.games.ubuild.squares import grid, sides
from sorrybox.games.views import UBuildDice
from sorrybox.support.checks import table
from sorrybox.support.errors import InputError, simply
from sorrybox.support.files import blaming
from sorrybox.support.messages import Message, message
from sorrybox.workshop.answers import Draft, DraftCheck, DraftProblem
from sorrybox.workshop.shortest_routes import shortest_walks, warnings


def check(draft: Mapping[str, Any]) -> DraftCheck:
    """A draft's problems, or else its routes and its file. Raises InputError if it can't even be drawn."""
    draft = table(draft, "", ("maze", *USUAL_DICE), required=["maze"])
    maze = _drawable(draft["maze"])
    in_standard_maze = UBuild(4, **maze.dice | read_dice(draft))
    if found := problems(maze.plan):
        return _unplayable(found)
    try:
        game = in_standard_maze.in_maze(maze)
    except InputError:
        # The maze and the dice are each sound, so they can only be wrong for each other.
        return _unplayable([shut_in(maze.plan, closed_routes(maze.plan))])
    if colors := walled_in(game):
        return _unplayable([shut_in(maze.plan, colors, walls_move=True)])
    return DraftCheck(
        problems=[],
        warnings=[message("sentence", clause=clause) for clause in warnings(game)],
        routes=shortest_walks(maze.plan),
        file=replace(maze, **read_dice(dice_of(game))).dumps(),
    )


def read_file(content: bytes, source: str) -> tuple[Draft, list[Message]]:
    """The draft in a file, and any warnings. One that breaks the building rules opens too, to be mended."""
    with blaming(source, MazeError):
        data, doubts = maze_data(content)
        maze = _drawable(data)
    draft = {"maze": Maze(maze.plan, maze.name).to_data(), **dice_of(UBuild(**maze.dice))}
    return cast(Draft, draft), doubts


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
    maze = unchecked_maze(data)
    plan = maze.plan
    beside_walls = (square for walls in (plan.white, *plan.walls) for slot in walls for square in sides(slot))
    if not {*plan.sorry, *plan.homes, *beside_walls} <= set(grid(plan.size)):
        return Maze.from_data(data)  # which says what is outside
    return maze
