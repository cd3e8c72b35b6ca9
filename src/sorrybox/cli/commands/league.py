"""`sorrybox league`: rate any number of bots."""

import secrets
from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits
from sorrybox.cli.game_flags import From, GameFlags, Json, Seed, with_game_flags
from sorrybox.cli.match_flags import Csv, Dataset, GameName, MaxTurns, Records, Scheduler, WorkerCount

_BOTS = f"Two or more of {', '.join(NAMES)}, or your own as module:name or 'module:name(depth=2)'."


def register(app: typer.Typer) -> None:
    app.command()(league)


@with_game_flags
def league(
    flags: GameFlags,
    bots: Annotated[str, typer.Option("--bots", "--seats", metavar="LIST", help=_BOTS)],
    game: GameName = None,
    games: Annotated[int, typer.Option(min=1, max=10**12, metavar="N", help="Games for each pair.")] = 1000,
    seed: Seed = None,
    position: From = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stop once one of two bots is shown better.")
    ] = False,
    move_time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Your own bot loses a game by a slower move.")
    ] = None,
    max_turns: MaxTurns = 2000,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    records: Records = None,
    dataset: Dataset = None,
    as_json: Json = False,
    # Taken as `simulate` takes it, though a league always rotates.
    rotate: Annotated[bool, typer.Option("--rotate", hidden=True)] = True,
) -> None:
    """Rate bots: each pair plays in every seating, on the same dice.

    Ctrl-C reports the games played so far.
    """
    announce_compiling()
    from sorrybox.cli.own_bots import read_bots
    from sorrybox.cli.simulate.contests import AllPairs
    from sorrybox.cli.simulate.files import DatasetFile
    from sorrybox.cli.simulate.running import Tournament
    from sorrybox.tournaments.match import Match

    with bad_input_exits():
        entries, (played, start) = read_bots(bots, "--bots"), flags.game_and_start(game, position)
        seed = secrets.randbelow(10**9) if seed is None else seed
        match = Match(played, entries, seed, max_turns=max_turns, start=start, move_time=move_time)
        contest = AllPairs(DatasetFile.studying(match) if dataset else match, games, sequential)
        Tournament(contest, workers, scheduler, csv, records, dataset).run(as_json)
