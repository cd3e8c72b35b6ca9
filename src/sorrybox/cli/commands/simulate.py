"""`sorrybox simulate`: bots play many games."""

import secrets
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sorrybox.bots import NAMES
from sorrybox.cli.console import announce_compiling, bad_input_exits, console, print_json, say
from sorrybox.cli.game_flags import GameFlags, Json, Seed, split, with_game_flags
from sorrybox.games.checks import choice

if TYPE_CHECKING:
    from sorrybox.analysis.match import Match
    from sorrybox.analysis.simulation import Tally


def register(app: typer.Typer) -> None:
    app.command()(simulate)


@with_game_flags
def simulate(
    flags: GameFlags,
    game: Annotated[str, typer.Argument(help="shakin or ubuild.")],
    seats: Annotated[
        str | None, typer.Option(metavar="LIST", help=f"A bot a seat: {', '.join(NAMES)}.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**15, metavar="N", help="How many games.")] = 1000,
    seed: Seed = None,
    rotate: Annotated[bool, typer.Option("--rotate", help="Take each bot through every seat.")] = False,
    max_turns: Annotated[
        int, typer.Option(min=1, max=10**9, metavar="N", help="Cap on single turns.")
    ] = 2000,
    as_json: Json = False,
) -> None:
    """Let bots play many games, and report who wins."""
    announce_compiling()
    from sorrybox.analysis.match import Match

    with bad_input_exits():
        entries = [choice(entry, "--seats", NAMES) for entry in split(seats)] if seats is not None else None
        played = flags.game(game, len(entries) if entries else None)
    seed = secrets.randbelow(10**9) if seed is None else seed
    match = Match(played, tuple(entries or ["normal"] * played.players), seed, rotate, max_turns)
    tally = _run(match, games)
    if as_json:
        print_json({**asdict(tally), "seats": match.entries, "seed": seed})
    else:
        _report(match, tally)


def _run(match: "Match", games: int) -> "Tally":
    from rich.progress import Progress

    from sorrybox.analysis.simulation import progress

    batches, errors = progress(match, games), console(stderr=True)
    tally = next(batches)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Playing", total=games)
        for tally in batches:
            bar.update(task, completed=tally.games)
    return tally


def _report(match: "Match", tally: "Tally") -> None:
    from sorrybox.analysis.intervals import wilson

    say(
        f"{match.game.title} {tally.games:,} games, seed {match.seed}{', seats rotated' * match.rotate}",
        "bold",
    )
    for number, (entry, wins) in enumerate(zip(match.entries, tally.wins, strict=True)):
        low, high = wilson(wins, tally.games)
        seat = f"{number + 1}." if match.rotate else match.game.colors[number]
        say(
            f"  {seat:7}{entry:8}{wins:>11,} wins {wins / tally.games:7.1%}   95% interval {low:.1%} to {high:.1%}"
        )
    say(
        f"{tally.turns / tally.games:.1f} turns a game; {tally.capped:,} capped at {match.max_turns:,} turns."
    )
    say(f"{tally.steps:,} steps in {tally.seconds:.2f} s.")
