"""`sorrybox simulate`: bots play many games."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits, fail
from sorrybox.cli.game_flags import GameFlags, Json, Seed, split, with_game_flags

# The most processes that Python's pool takes on Windows is 61; elsewhere, memory is the limit.
_MOST_WORKERS = 61 if sys.platform == "win32" else 1024


def register(app: typer.Typer) -> None:
    app.command()(simulate)


@with_game_flags
def simulate(
    flags: GameFlags,
    game: Annotated[str, typer.Argument(help="shakin or ubuild.")],
    seats: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"A bot a seat: {', '.join(NAMES)}, or your own as module:name."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**15, metavar="N", help="How many games.")] = 1000,
    seed: Seed = None,
    rotate: Annotated[bool, typer.Option("--rotate", help="Take each bot through every seat.")] = False,
    max_turns: Annotated[
        int, typer.Option(min=1, max=10**9, metavar="N", help="Cap on single turns.")
    ] = 2000,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_WORKERS, metavar="K", help="Play on K of this machine's cores."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:8786.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row a game.")] = None,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Write one record a game.")] = None,
    as_json: Json = False,
) -> None:
    """Let bots play many games, and report who wins.

    Ctrl-C reports the games played so far.
    """
    if workers is not None and scheduler is not None:
        fail("--workers is for this machine's cores; with --scheduler, every worker of the cluster plays")
    announce_compiling()
    from sorrybox.cli.simulate.running import Tournament, read_entry
    from sorrybox.tournaments.match import Match

    with bad_input_exits():
        entries = None if seats is None else list(map(read_entry, split(seats)))
        played = flags.game(game, len(entries) if entries else None)
        seed = secrets.randbelow(10**9) if seed is None else seed
        match = Match(played, tuple(entries or ["normal"] * played.players), seed, rotate, max_turns)
        Tournament(match, games, workers or 1, scheduler, csv, records).run(as_json)
