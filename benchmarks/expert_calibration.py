"""Are U-Build's win chances honest? `expert` plays itself, and its forecasts are set beside the results.

Every seat's forecast counts, before every roll. Most games are for two on the standard maze; the rest are for
three or four, in a variant, or on a shelf maze that training never saw.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from numpy.typing import NDArray

from sorrybox import Record, UBuild, win_chances
from sorrybox.games.phases import Phase
from sorrybox.tournaments.match import Match

SEED = 30_000
TARGET = 0.03
BATCH = 25
OTHERS = [
    {"players": 3},
    {"players": 4},
    {"barricades": True},
    {"fast": True},
    {"two_sets": True},
    {"maze": "butterfly"},
]
GAMES = [UBuild()] * 14 + [UBuild(**options) for options in OTHERS]


def by_tenth(chances: NDArray[np.float64], winner: int | None) -> NDArray[np.float64]:
    """One game's number of forecasts, their sum and the wins among them."""
    won = np.zeros_like(chances) + (np.arange(chances.shape[1]) == winner)
    tenths = np.minimum(chances.ravel() * 10, 9).astype(int)
    return np.array([np.bincount(tenths, each.ravel(), 10) for each in (np.ones_like(won), chances, won)])


def expert_games(batch: int) -> list[NDArray[np.float64]]:
    game, found = GAMES[batch % len(GAMES)], []
    for number in range(batch * BATCH, (batch + 1) * BATCH):
        end, _, actions = Match(game, ("expert",) * game.players, SEED).play_in_python(number)
        states = [state for state in Record(game, actions).states() if state.phase == Phase.ROLL]
        found.append(by_tenth(np.array([win_chances(state) for state in states]), end.winner))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=2)
    flags = parser.parse_args()
    with ProcessPoolExecutor(flags.workers) as pool:
        batches = pool.map(expert_games, range(math.ceil(flags.games / BATCH)))
        games = np.concatenate(list(batches))
    counts, predicted, real = games.sum(0)
    gaps = (real - predicted) / counts
    # One game's forecasts rise and fall together, so the error is reckoned game by game.
    errors = np.sqrt(((games[:, 2] - games[:, 1] - gaps * games[:, 0]) ** 2).sum(0)) / counts
    print("forecast   count  predicted   real    gap  (95%)")
    for tenth in range(10):
        rates = f"{predicted[tenth] / counts[tenth]:10.1%} {real[tenth] / counts[tenth]:6.1%}"
        gap = f"{100 * gaps[tenth]:+6.1f}  ±{196 * errors[tenth]:.1f}"
        print(f"{10 * tenth:2}-{10 * tenth + 10:3}% {counts[tenth]:8,.0f} {rates} {gap}")
    worst = np.abs(gaps).max()
    print(f"{len(games):,} games; the widest gap is {100 * worst:.1f} points (target {100 * TARGET:.0f})")
    raise SystemExit(bool(worst > TARGET))


if __name__ == "__main__":
    main()
