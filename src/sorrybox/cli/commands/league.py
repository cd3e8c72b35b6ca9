"""`sorrybox league`: rate any number of bots."""

from typing import Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits
from sorrybox.cli.game_flags import From, GameFlags, Seed, with_flags
from sorrybox.cli.match_flags import GameName, MatchFlags
from sorrybox.support.seeds import seed_or_any

_BOTS = f"Two or more of {', '.join(NAMES)}, or your own as module:name or 'module:name(depth=2)'."


@with_flags
def league(
    match_flags: MatchFlags,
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
    # Taken as `simulate` takes it, though a league always rotates.
    rotate: Annotated[bool, typer.Option("--rotate", hidden=True)] = True,
) -> None:
    """Rate bots: each pair plays in every seating, on the same dice.

    Ctrl-C reports the games played so far.
    """
    announce_compiling()
    from sorrybox.cli.own_bots import read_bots
    from sorrybox.cli.simulate.all_pairs import AllPairs
    from sorrybox.cli.simulate.running import Tournament
    from sorrybox.tournaments.match import Match

    with bad_input_exits():
        entries, (played, start) = read_bots(bots, "--bots"), flags.game_and_start(game, position)
        match = Match(played, entries, seed_or_any(seed), start=start, move_time=move_time)
        Tournament(AllPairs(match_flags.applied_to(match), games, sequential), match_flags).run()
