"""How often each bot beats the one below it: seats rotated, with 95% intervals.

No game here was trained on: training draws its own dice and its own mazes.
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sorrybox import Game, Maze, Shakin, UBuild
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.support.intervals import wilson
from sorrybox.support.jobs import finish
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from sorrybox.workshop.new_maze import new_maze

SEED = 20_000


@dataclass(frozen=True)
class Row:
    """One `bot` among `rivals`. The row's games are shared out evenly over `settings`."""

    bot: str
    rivals: str
    title: str
    settings: Callable[[], list[Game]]
    target: float | None = None
    times: int = 1  # for small differences or quick games, this many times the usual number


def ubuild(**options: int) -> Callable[[], list[Game]]:
    return lambda: [UBuild(**options)]


def unseen_mazes() -> list[Game]:
    """The shelf's other mazes, and one of each size from `sorrybox maze new`."""
    shelf = [Maze.load(name) for name in shelf_names() if name != "standard"]
    return [UBuild(maze=maze) for maze in (*shelf, *(finish(new_maze(size, SEED)) for size in range(4, 9)))]


expert = partial(Row, "expert", "normal")
ROWS = [
    Row("easy", "random", "two players", ubuild()),
    Row("normal", "easy", "two players", ubuild(), times=2),
    expert("two players", ubuild(), 0.65, times=3),
    expert("four players", ubuild(players=4), 0.35),
    expert("barricades", ubuild(barricades=True), 0.6),
    expert("fast", ubuild(fast=True), 0.6, times=3),
    expert("two sets", ubuild(two_sets=True), 0.6),
    expert("unseen mazes", unseen_mazes, 0.6),
    Row("normal", "random", "Shakin', four players", lambda: [Shakin(4)], times=500),
    expert("Shakin', four players", lambda: [Shakin(4)], times=20),
]


def measure(row: Row, games: int, workers: int) -> bool:
    """Print a row, and say whether it meets its target."""
    settings, tallies = row.settings(), []
    for number, game in enumerate(settings):
        match = Match(game, (row.bot, *[row.rivals] * (game.players - 1)), SEED + number, rotate=True)
        tallies.append(simulate(match, math.ceil(games * row.times / len(settings)), workers))
    wins, played = sum(tally.wins[0] for tally in tallies), sum(tally.games for tally in tallies)
    low, high = wilson(wins, played)
    notes = [f"{played:,} games", f"{sum(tally.capped for tally in tallies)} capped"]
    if len(tallies) > 1:
        notes.append("by maze " + " ".join(f"{tally.wins[0] / tally.games:.0%}" for tally in tallies))
    met = row.target is None or wins / played >= row.target
    if row.target:
        notes.append(f"target {row.target:.0%} {'met' if met else 'MISSED'}")
    rate = f"{wins / played:.1%} ({low:.1%} to {high:.1%})"
    print(f"{row.bot} against {row.rivals}, {row.title}: {rate}; {', '.join(notes)}", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--only", default="", help="the rows whose bot or title holds these letters")
    flags = parser.parse_args()
    rows = [row for row in ROWS if flags.only in f"{row.bot} {row.title}"]
    met = [measure(row, flags.games, flags.workers) for row in rows]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
