"""`sorrybox play`: a game in the terminal."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits, say
from sorrybox.cli.game_flags import From, GameFlags, Seed, split, with_flags
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message


@with_flags
def play(
    flags: GameFlags,
    game: Annotated[str | None, typer.Argument(help="shakin or ubuild.")] = None,
    seats: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"In turn order: human, {', '.join(NAMES)}, or module:name."),
    ] = None,
    names: Annotated[str | None, typer.Option(metavar="LIST", help="In turn order: Ada,Bo.")] = None,
    seed: Seed = None,
    position: From = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record here, and not in the data folder.")
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
    win_bar: Annotated[bool, typer.Option("--win-bar", help="Show everyone's chance of winning.")] = False,
) -> None:
    """Play in the terminal. It asks about whatever you leave out."""
    announce_compiling()
    from sorrybox.cli.own_bots import read_bots
    from sorrybox.cli.play.game_loop import play_games
    from sorrybox.cli.play.prompts import Leave
    from sorrybox.cli.play.saving import SaveFile
    from sorrybox.cli.play.setup import SEATS, new_record, resumed_record
    from sorrybox.cli.play.terminal_game import TerminalGame
    from sorrybox.games.registry import game_named
    from sorrybox.records.dice import RepeatingDice
    from sorrybox.tables.live_game import LiveGame

    file = SaveFile()
    try:
        with bad_input_exits():
            kinds = None if seats is None else read_bots(seats, "--seats", SEATS)
            named = split(names) if names else []
            if resume:
                record = resumed_record(file.open(resume), str(resume), kinds, named)
            else:
                record = new_record(game, flags, position, kinds, named)
            if resume and (position or flags.given() or (game and game_named(game) is not type(record.game))):
                raise InputError(message("terminal.setup.resume_alone", flag="--resume"))
            live = LiveGame.resumed(record)
            if save:
                file.move_to(save, live.record(record.names, record.seats))
    except (Leave, KeyboardInterrupt):
        say(message("terminal.setup.left"))
        return
    if seed is not None:
        live = replace(live, dice=RepeatingDice(str(seed)))
    play_games(TerminalGame(live, record.names, kinds or record.seats, file), win_bar)
