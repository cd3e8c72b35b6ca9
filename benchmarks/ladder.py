"""How often each level of the ladder beats the one below, and how even the proposed head starts are.

Seats are rotated. The head starts are played on other dice than those that they were found with.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sorrybox import Game, UBuild
from sorrybox.bots.levels import EXPERTS, LADDER
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.support.intervals import wilson
from sorrybox.support.jobs import finish
from sorrybox.tables import even_odds
from sorrybox.tables.head_starts import start_with
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate

SEED = 30_000
STEP, EVEN = (0.56, 0.75), (0.45, 0.55)


def report(title: str, wins: int, games: int, target: tuple[float, float] | None, note: str = "") -> bool:
    """Print a row, and say whether it meets its target."""
    low, high = wilson(wins, games)
    met = target is None or target[0] <= wins / games <= target[1]
    verdict = f"; target {target[0]:.0%} to {target[1]:.0%} {'met' if met else 'MISSED'}" if target else ""
    print(
        f"{title}: {wins / games:.1%} ({low:.1%} to {high:.1%}) of {games:,} games{note}{verdict}", flush=True
    )
    return met


class Bench:
    def __init__(self, flags: argparse.Namespace) -> None:
        self.flags = flags

    def games(self, bots: Sequence[str], is_main: bool = False) -> int:
        """The expert takes a thousand times as long as the other levels."""
        return int(self.flags.games if is_main or not set(bots) & set(EXPERTS) else self.flags.expert_games)

    def wins(self, game: Game, bots: tuple[str, ...], games: int) -> int:
        return simulate(Match(game, bots, SEED, rotate=True), games, self.flags.workers).wins[0]

    def steps(self) -> Iterator[bool]:
        for pair in [(LADDER[0], "easy"), *pairwise(LADDER)]:
            games, target = self.games(pair, is_main=True), (0.5, 1) if "easy" in pair else STEP
            yield report(
                f"{pair[1]} against {pair[0]}", self.wins(UBuild(), pair[::-1], games), games, target
            )

    def four(self) -> Iterator[bool]:
        for lower, higher in pairwise(LADDER):
            games = self.games([higher])
            wins = self.wins(UBuild(4), (higher, lower, lower, lower), games)
            yield report(f"{higher} against three {lower}", wins, games, (0.25, 1))

    def mazes(self) -> Iterator[bool]:
        for lower, higher in pairwise(LADDER):
            for maze in (name for name in shelf_names() if name != "standard"):
                games = self.games([higher])
                wins = self.wins(UBuild(maze=maze), (higher, lower), games)
                yield report(f"{higher} against {lower}, {maze}", wins, games, (0.5, 1))

    def even(self) -> Iterator[bool]:
        for maze in shelf_names():
            for bots in (("level3", "level6"), ("level6", "level3")):
                yield self._evened(UBuild(maze=maze), bots, EVEN if maze == "standard" else None)
        for others in (("level1", "level7"), ("level2", "level4", "level5", "level7"), ("level5", "level8")):
            yield self._evened(UBuild(len(others)), others, None)

    def _evened(self, game: UBuild, bots: tuple[str, ...], target: tuple[float, float] | None) -> bool:
        began = time.process_time()
        ahead = finish(even_odds.even_out(game, bots))
        shown = finish(even_odds.chances(game, bots, ahead))[0]
        note = f"; {shown:.0%} foretold, in {time.process_time() - began:.1f} s"
        match, games = Match(game, bots, SEED, start=start_with(game, ahead)), self.games(bots)
        title = ", ".join(f"{bot} +{steps}" for bot, steps in zip(bots, ahead.values(), strict=True))
        wins = simulate(match, games, self.flags.workers).wins[0]
        return report(f"{game.maze.name}: {title}; the first wins", wins, games, target, note)


def main() -> None:
    parts = ["steps", "four", "mazes", "even"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--expert-games", type=int, default=400, help="for level8, but in its main row")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--only", choices=parts)
    flags = parser.parse_args()
    met = [row for part in parts if flags.only in (None, part) for row in getattr(Bench(flags), part)()]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
