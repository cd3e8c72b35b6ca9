"""`sorrybox play`: a game in the terminal."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits, say
from sorrybox.cli.game_flags import GameFlags, Seed, with_game_flags


def register(app: typer.Typer) -> None:
    app.command()(play)


@with_game_flags
def play(
    flags: GameFlags,
    game: Annotated[str | None, typer.Argument(help="shakin or ubuild.")] = None,
    seats: Annotated[
        str | None, typer.Option(metavar="LIST", help=f"In turn order: human, {', '.join(NAMES)}.")
    ] = None,
    names: Annotated[str | None, typer.Option(metavar="LIST", help="In turn order: Ada,Bo.")] = None,
    seed: Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record here as you play.")
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
    win_bar: Annotated[bool, typer.Option("--win-bar", help="Show everyone's chance of winning.")] = False,
) -> None:
    """Play in the terminal. It asks about whatever you leave out."""
    announce_compiling()
    from sorrybox.cli.terminal.evening import play_games
    from sorrybox.cli.terminal.prompts import Leave
    from sorrybox.cli.terminal.saving import SaveFile
    from sorrybox.cli.terminal.setup import new_record, resumed_record

    file = SaveFile(resume)
    try:
        with bad_input_exits():
            record = (
                resumed_record(str(resume), seats, names) if resume else new_record(game, flags, seats, names)
            )
            if resume and (flags.given() or game not in (None, record.game.name)):
                raise ValueError("--resume takes the game and its options from the record; leave them out")
            if save:
                file.move_to(save, record)
    except (Leave, KeyboardInterrupt):
        say("No game was started.")
        return
    play_games(record, secrets.randbits(64) if seed is None else seed, file, win_bar)
