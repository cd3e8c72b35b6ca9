"""`sorrybox simulate`: bots play many games."""

import secrets
from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits
from sorrybox.cli.game_flags import From, GameFlags, Json, Seed, with_game_flags
from sorrybox.cli.match_flags import Csv, Dataset, GameName, MaxTurns, Records, Scheduler, WorkerCount


def register(app: typer.Typer) -> None:
    app.command()(simulate)


@with_game_flags
def simulate(
    flags: GameFlags,
    game: GameName = None,
    seats: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"A bot a seat: {', '.join(NAMES)}, or your own as module:name."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**15, metavar="N", help="How many games.")] = 1000,
    seed: Seed = None,
    position: From = None,
    rotate: Annotated[bool, typer.Option("--rotate", help="Seat the bots in every order.")] = False,
    max_turns: MaxTurns = 2000,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    records: Records = None,
    dataset: Dataset = None,
    as_json: Json = False,
) -> None:
    """Let bots play many games, and report who wins.

    Ctrl-C reports the games played so far.
    """
    announce_compiling()
    from sorrybox.cli.own_bots import read_bots
    from sorrybox.cli.simulate.contests import OneMatch
    from sorrybox.cli.simulate.files import DatasetFile
    from sorrybox.cli.simulate.running import Tournament
    from sorrybox.tournaments.match import Match

    with bad_input_exits():
        entries = None if seats is None else read_bots(seats, "--seats")
        played, start = flags.game_and_start(game, position, len(entries) if entries else None)
        seed = secrets.randbelow(10**9) if seed is None else seed
        match = Match(played, entries or ("normal",) * played.players, seed, rotate, max_turns, start)
        contest = OneMatch(DatasetFile.studying(match) if dataset else match, games)
        Tournament(contest, workers, scheduler, csv, records, dataset).run(as_json)
