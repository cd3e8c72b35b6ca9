"""`sorrybox saved`: the terminal's games that were given no file of their own."""

import time
from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, say
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message

_NEWEST = 10


def saved(
    everything: Annotated[bool, typer.Option("--all", help=f"Not just the newest {_NEWEST}.")] = False,
) -> None:
    """List the games that `play` has saved by itself, newest first."""
    announce_compiling()
    from sorrybox.cli.play.command_lines import replay_command, resume_command
    from sorrybox.cli.play.saving import own_folder
    from sorrybox.cli.telling import with_names
    from sorrybox.records.record import read_record
    from sorrybox.support.files import blaming, read_bytes

    files = sorted(((path.lstat().st_mtime, path) for path in own_folder().glob("*.toml")), reverse=True)
    for changed, path in files if everything else files[:_NEWEST]:
        try:
            with blaming(str(path)):
                record = with_names(read_record(read_bytes(path)).record)
        except InputError as error:
            say(error.message, "red")
            continue
        winner, when = record.states()[-1].winner, time.strftime("%Y-%m-%d %H:%M", time.localtime(changed))
        key = "terminal.saved.unfinished" if winner is None else "terminal.saved.won"
        say(
            message(key, when=when, game=record.game.name, names=record.names, seat=winner),
            names=record.names,
        )
        command = resume_command(path, record.seats) if winner is None else replay_command(path)
        say(f"  {command}", "bold", wrap=False)
    say(message("terminal.saved.count", count=len(files), folder=str(own_folder())), "dim", wrap=False)
