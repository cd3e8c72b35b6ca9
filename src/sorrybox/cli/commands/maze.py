"""`sorrybox maze`: draw, measure, balance, make and print mazes."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, cast

import typer

from sorrybox.cli.console import (
    announce_compiling,
    bad_input_exits,
    draw,
    print_json,
    progress_bar,
    say,
    warn,
    worded,
    words,
)
from sorrybox.cli.game_flags import GameFlags, Json, with_flags
from sorrybox.support.errors import InputError
from sorrybox.support.jobs import Job, Result, finish
from sorrybox.support.messages import Message, message
from sorrybox.support.seeds import seed_or_any

if TYPE_CHECKING:
    from sorrybox.games.ubuild.game import UBuild

MazeFile = Annotated[str, typer.Argument(metavar="FILE", help="A maze's file, or its name on the shelf.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]


commands = typer.Typer(
    help="Draw, measure and make U-Build mazes.", no_args_is_help=True, rich_markup_mode=None
)


@commands.command()
def show(file: MazeFile, as_json: Json = False) -> None:
    """Read a maze and draw it."""
    announce_compiling()
    from sorrybox.cli.maze_report import print_heading
    from sorrybox.games.ubuild.maze import Maze
    from sorrybox.render import maze_text

    with bad_input_exits():
        maze = Maze.load(file)
    if as_json:
        print_json(maze.to_data())
        return
    print_heading(maze)
    draw(maze_text.board(maze.to_data(), {}))
    for line in maze_text.MAZE_LEGEND:
        say(line, "dim")


@commands.command()
@with_flags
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
    from sorrybox.cli.maze_report import meter_json, print_report
    from sorrybox.workshop.meter import Meter
    from sorrybox.workshop.meter_report import report

    meter = Meter(game, seed_or_any(seed), max_turns)
    found = report(_run(message("cli_maze.measuring"), meter.measure(games)))
    if as_json:
        print_json(meter_json(found))
    else:
        print_report(game.maze, found)


@commands.command()
@with_flags
def balance(flags: GameFlags, file: MazeFile, seed: Seed = None, as_json: Json = False) -> None:
    """Make a maze fair by moving as few white walls as possible, and print it as TOML."""
    game = _game(file, flags)
    from sorrybox.cli.maze_report import balance_json
    from sorrybox.workshop.balance import balance as balance_maze
    from sorrybox.workshop.meter_report import verdict

    balanced = _run(message("cli_maze.balancing"), balance_maze(game, seed_or_any(seed)))
    found = balanced.to_data()
    if as_json:
        print_json(balance_json(balanced))
        return
    _print_file(balanced.maze.dumps())
    warn(balanced.outcome)
    for move in found["moves"]:
        warn(message("cli_maze.wall_moved", source=move["from"], target=move["to"]))
    if balanced.moves:
        warn(message("cli_maze.confirmed", count=found["after"]["games"], verdict=verdict(found["after"])))
    for sentence in balanced.advice:
        warn(sentence)


@commands.command()
def new(
    size: Annotated[int, typer.Option(min=4, max=8, metavar="N", help="Squares along a side.")] = 6,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Make a fair maze, and print it as TOML."""
    announce_compiling()
    from sorrybox.workshop.new_maze import new_maze

    seed = seed_or_any(seed)
    maze = _run(message("cli_maze.building"), new_maze(size, seed))
    if as_json:
        print_json(maze.to_data())
    else:
        _print_file(f"# Made by: sorrybox maze new --size {size} --seed {seed}\n{maze.dumps()}")


@commands.command()
@with_flags
def sheet(flags: GameFlags, file: MazeFile) -> None:
    """Print a page, as SVG, for building a maze in real bricks."""
    game = _game(file, flags)
    from sorrybox.render.sheet import sheet as draw_sheet

    _print_file(draw_sheet(game, words()))


@commands.command()
def shelf(as_json: Json = False) -> None:
    """List the mazes that come with the game. Their names work wherever a maze's file does."""
    from sorrybox.games.ubuild.maze import shelf_maze, shelf_names

    mazes = {name: shelf_maze(name) for name in shelf_names()}
    if as_json:
        print_json({name: maze.to_data() for name, maze in mazes.items()})
        return
    for name, maze in sorted(mazes.items(), key=lambda entry: entry[1].size):
        white, colored = f"{len(maze.plan.white):5}", f"{sum(map(len, maze.plan.walls)):5}"
        say(f"{name:14}" + worded(message("cli_maze.shelved", size=maze.size, white=white, colored=colored)))


def _game(file: str, flags: GameFlags) -> "UBuild":
    """The game that the flags describe, for four players unless they say otherwise."""
    announce_compiling()
    from sorrybox.games.ubuild.game import UBuild

    with bad_input_exits():
        if flags.maze is not None:
            raise InputError(message("cli_maze.given_twice"))
        seated = flags.given().keys() & {"players", "colors", "two_sets"}
        return cast(UBuild, replace(flags, maze=file).game(UBuild.name, None if seated else 4))


def _run(doing: Message, job: Job[Result]) -> Result:
    with progress_bar(doing) as show:
        return finish(job, show)


def _print_file(text: str) -> None:
    """TOML and SVG are UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
