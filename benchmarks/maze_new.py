"""Is `sorrybox maze new` quick, varied and fair?

Each maze comes from the command itself, timed from start to exit. It is then played by the simulator, which
shares no seed and no counting with the search: with each colour starting in turn, as in `maze check`, and
with red always starting, as in `sorrybox simulate`.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time

import numpy as np
from numpy.typing import NDArray

from sorrybox import Maze, UBuild
from sorrybox.games.colors import COLORS
from sorrybox.tournaments.match import Match

TARGET_SECONDS, TARGET_POINTS = 10, 4
# That red starts, by size: a few seconds' worth. Each other colour starts a quarter as many.
GAMES = {4: 8000, 5: 6000, 6: 4000, 7: 2400, 8: 2000}


def made(size: int, seed: int) -> tuple[Maze, float, float]:
    """A new maze, with the seconds that it took on the clock and on the processor."""
    command = [sys.executable, "-m", "sorrybox", "maze", "new", "--size", str(size), "--seed", str(seed)]
    began, used = time.perf_counter(), processor_seconds()
    maze = Maze.parse(subprocess.run(command, capture_output=True, check=True).stdout)
    return maze, time.perf_counter() - began, processor_seconds() - used


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def shares(maze: Maze, first: int, games: int, seed: int) -> NDArray[np.float64]:
    """Each colour's percentage of the games that colour number `first` starts."""
    game = UBuild(colors=COLORS[first:] + COLORS[:first], maze=maze)
    winners = Match(game, ("normal",) * 4, 4 * seed + first).play(0, games)["winner"]
    return np.roll(np.bincount(winners[winners >= 0], minlength=4), first) * 100 / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(GAMES), choices=GAMES)
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    made(4, -1)  # compiles
    print("size  different  open  seconds: median, slowest, its processor time  furthest from 25%, and mazes")
    met = True
    for size in arguments.sizes:
        mazes, seconds, used = zip(*(made(size, seed) for seed in range(arguments.seeds)), strict=True)
        rotating, red_first = [], []
        for seed, maze in enumerate(mazes):
            red = shares(maze, 0, GAMES[size], seed)
            others = [shares(maze, first, GAMES[size] // 4, seed) for first in (1, 2, 3)]
            rotating.append(np.abs(np.mean([red, *others], axis=0) - 25).max())
            red_first.append(np.abs(red - 25).max())
        opened = sum(not UBuild(4, maze=maze).closed_routes() for maze in mazes)
        within = [sum(miss <= TARGET_POINTS for miss in misses) for misses in (rotating, red_first)]
        print(
            f"{size:4}{len(set(mazes)):11}{opened:6}{statistics.median(seconds):17.1f}{max(seconds):9.1f}"
            f"{max(used):20.1f}  rotating {max(rotating):.1f} ({within[0]} within {TARGET_POINTS}), "
            f"red first {max(red_first):.1f} ({within[1]}; median {statistics.median(red_first):.1f})",
            flush=True,
        )
        met &= max(seconds) < TARGET_SECONDS and len(set(mazes)) == opened == within[0] == arguments.seeds
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
