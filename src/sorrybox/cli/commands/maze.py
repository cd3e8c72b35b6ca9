"""`sorrybox maze`: draw, measure, mend, make and print mazes."""

import secrets
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, console, draw, print_json, say, warn
from sorrybox.cli.game_flags import GameFlags, Json, with_game_flags

if TYPE_CHECKING:
    from sorrybox.games.ubuild.game import UBuild
    from sorrybox.support.jobs import Job, Result

MazeFile = Annotated[str, typer.Argument(metavar="FILE", help="A maze's file, or its name on the shelf.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Draw, measure and make U-Build mazes.", no_args_is_help=True, rich_markup_mode=None
    )
    for command in (show, check, balance, new, sheet, shelf):
        group.command()(command)
    app.add_typer(group, name="maze")


def show(file: MazeFile, as_json: Json = False) -> None:
    """Read a maze and draw it."""
    announce_compiling()
    from sorrybox.cli.maze_report import print_heading
    from sorrybox.games.ubuild import drawing
    from sorrybox.games.ubuild.maze import Maze

    with bad_input_exits():
        maze = Maze.load(file)
    if as_json:
        print_json(maze.to_data())
        return
    print_heading(maze)
    draw(drawing.board(maze.plan, {}))
    for line in drawing.MAZE_LEGEND:
        say(line, "dim")


@with_game_flags
def check(
    flags: GameFlags,
    file: MazeFile,
    games: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="4,000 unless they are very long.")
    ] = None,
    seed: Seed = None,
    max_turns: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="Cap on single turns.")
    ] = 2000,
    as_json: Json = False,
) -> None:
    """Let four bots play a maze, and say whether it is fair."""
    game = _game(file, flags)
    from sorrybox.cli.maze_report import print_report
    from sorrybox.workshop.meter import Meter
    from sorrybox.workshop.meter_report import report

    found = report(_run("Playing", Meter(game, _or_any(seed), max_turns).measure(games)))
    if as_json:
        print_json(found)
    else:
        print_report(game.maze, found)


@with_game_flags
def balance(flags: GameFlags, file: MazeFile, seed: Seed = None, as_json: Json = False) -> None:
    """Make a maze fair by moving as few white walls as possible, and print it as TOML."""
    game = _game(file, flags)
    from sorrybox.workshop.balance import mend

    mending = _run("Trying moves", mend(game, _or_any(seed)))
    found = mending.to_data()
    if as_json:
        print_json(found)
        return
    _print_file(mending.maze.dumps())
    warn(found["summary"])
    for move in found["moves"]:
        warn(f"  {move['from']} to {move['to']}")
    if mending.moves:
        warn(f"Confirmed on {found['after']['games']:,} fresh games. {found['after']['verdict']}")


def new(
    size: Annotated[int, typer.Option(min=4, max=8, metavar="N", help="Squares along a side.")] = 6,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Make a fair maze, and print it as TOML."""
    announce_compiling()
    from sorrybox.workshop.new_maze import new_maze

    seed = _or_any(seed)
    maze = _run("Building", new_maze(size, seed))
    if as_json:
        print_json(maze.to_data())
    else:
        _print_file(f"# Made by: sorrybox maze new --size {size} --seed {seed}\n{maze.dumps()}")


@with_game_flags
def sheet(flags: GameFlags, file: MazeFile) -> None:
    """Print a page, as SVG, for building a maze in real bricks."""
    game = _game(file, flags)
    from sorrybox.render.sheet import sheet as draw_sheet

    _print_file(draw_sheet(game))


def shelf(as_json: Json = False) -> None:
    """List the mazes that come with the game. Their names work wherever a maze's file does."""
    from sorrybox.games.ubuild.maze import shelf_maze, shelf_names

    mazes = {name: shelf_maze(name) for name in shelf_names()}
    if as_json:
        print_json({name: maze.to_data() for name, maze in mazes.items()})
        return
    for name, maze in sorted(mazes.items(), key=lambda entry: entry[1].size):
        colored = sum(map(len, maze.plan.walls))
        say(f"{name:14}{maze.size}x{maze.size}{len(maze.plan.white):5} white walls{colored:5} coloured")


def _game(file: str, flags: GameFlags) -> "UBuild":
    """The game that the flags describe, for four players unless they say otherwise."""
    announce_compiling()
    from sorrybox.games.ubuild.game import UBuild

    with bad_input_exits():
        if flags.maze is not None:
            raise ValueError("--maze: here the maze is given as FILE")
        seated = flags.given().keys() & {"players", "colors", "two_sets"}
        game = replace(flags, maze=file).game(UBuild.name, None if seated else 4)
    assert isinstance(game, UBuild)
    return game


def _or_any(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def _run(doing: str, job: "Job[Result]") -> "Result":
    from rich.progress import Progress

    from sorrybox.support.jobs import finish

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(doing, total=1)
        return finish(job, lambda progress: bar.update(task, completed=progress))


def _print_file(text: str) -> None:
    """TOML and SVG are UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
