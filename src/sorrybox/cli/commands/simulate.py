"""`sorrybox simulate`: bots play many games."""

from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits
from sorrybox.cli.game_flags import From, GameFlags, Seed, with_flags
from sorrybox.cli.match_flags import GameName, MatchFlags
from sorrybox.support.seeds import seed_or_any


@with_flags
def simulate(
    match_flags: MatchFlags,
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
) -> None:
    """Let bots play many games, and report who wins.

    Ctrl-C reports the games played so far.
    """
    announce_compiling()
    from sorrybox.cli.own_bots import read_bots
    from sorrybox.cli.simulate.one_match import OneMatch
    from sorrybox.cli.simulate.running import Tournament
    from sorrybox.tournaments.match import Match

    with bad_input_exits():
        entries = None if seats is None else read_bots(seats, "--seats")
        played, start = flags.game_and_start(game, position, len(entries) if entries else None)
        match = Match(played, entries or ("normal",) * played.players, seed_or_any(seed), rotate, start=start)
        Tournament(OneMatch(match_flags.applied_to(match), games), match_flags).run()
