"""`sorrybox maze`: look at mazes."""

from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, draw, print_json, say
from sorrybox.cli.game_flags import Json

MazeFile = Annotated[str, typer.Argument(metavar="FILE", help="A maze's file, or its name on the shelf.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Draw, measure and make U-Build mazes.", no_args_is_help=True, rich_markup_mode=None
    )
    group.command()(show)
    app.add_typer(group, name="maze")


def show(file: MazeFile, as_json: Json = False) -> None:
    """Check a maze and draw it."""
    announce_compiling()
    from sorrybox.games.ubuild import drawing
    from sorrybox.games.ubuild.maze import Maze

    with bad_input_exits():
        maze = Maze.load(file)
    if as_json:
        print_json(maze.to_data())
        return
    say(f"{maze.name or 'A maze'}: {maze.size}x{maze.size}, {len(maze.plan.white)} white walls", "bold")
    draw(drawing.board(maze.plan, {}))
    for line in drawing.MAZE_LEGEND:
        say(line, "dim")
