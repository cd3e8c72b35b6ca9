"""The `sorrybox` command."""

import gc
import io
import sys
from typing import Annotated

import typer

from sorrybox.cli.commands import maze
from sorrybox.cli.commands.backup import backup
from sorrybox.cli.commands.join import join
from sorrybox.cli.commands.league import league
from sorrybox.cli.commands.play import play
from sorrybox.cli.commands.puzzles import puzzles
from sorrybox.cli.commands.replay import replay
from sorrybox.cli.commands.review import review
from sorrybox.cli.commands.saved import saved
from sorrybox.cli.commands.serve import serve
from sorrybox.cli.commands.simulate import simulate

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

for command in (serve, backup, play, saved, replay, review, puzzles, simulate, league, join):
    app.command()(command)
app.add_typer(maze.commands, name="maze")


@app.callback(invoke_without_command=True)
def sorrybox(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Shakin' Sorry! and U-Build Sorry!, in the browser or the terminal.

    With no command, it starts the table and opens it in your browser.
    """
    if version:
        from importlib import metadata

        print(f"sorrybox {metadata.version('sorrybox')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    # Starting makes nearly this many objects, and no garbage. Looking for some would add a twentieth to it.
    gc.set_threshold(300_000)
    # A name or a wall that the terminal's encoding lacks must not end a game.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="sorrybox")
