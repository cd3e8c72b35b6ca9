"""A simulation's totals, for people and as JSON."""

from dataclasses import asdict
from typing import Any

from sorrybox.cli.console import say
from sorrybox.support.intervals import wilson
from sorrybox.support.text import counted
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import Tally


def as_data(match: Match, tally: Tally) -> dict[str, Any]:
    intervals = [wilson(wins, tally.games) for wins in tally.wins]
    return {**asdict(tally), "intervals": intervals, "seats": match.entries, "seed": match.seed}


def show(match: Match, tally: Tally) -> None:
    rotated = ", seats rotated" * match.rotate
    say(f"{match.game.title} {counted(tally.games, 'game')}, seed {match.seed}{rotated}", "bold")
    if not tally.games:
        return
    name_width, wins_width = max(map(len, match.entries)), len(f"{max(tally.wins):,}")
    for number, (entry, wins) in enumerate(zip(match.entries, tally.wins, strict=True)):
        low, high = wilson(wins, tally.games)
        seat = f"{number + 1}." if match.rotate else f"{match.game.colors[number]:6}"
        say(
            f"  {seat} {entry:{name_width}}  {wins:{wins_width},} won {wins / tally.games:7.1%}"
            f"   95% interval {low:.1%} to {high:.1%}"
        )
    cap = counted(match.max_turns, "turn")
    say(f"{tally.turns / tally.games:.1f} turns a game; {tally.capped:,} capped at {cap}.")
    say(f"{counted(tally.steps, 'step')} in {tally.seconds:.2f} s.")
