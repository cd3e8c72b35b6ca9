"""Solve Shakin' Sorry! and write its table: `python -m sorrybox.bots.expert.shakin_solver`.

The chances of a position are the mean, over its rolls, of the chances of what follows; after a SORRY!, what
follows is the victim that is best for the roller. Sweeping these equations settles two and three players.
With four, the best victim of a few positions flips for ever, so there the roller mixes.
"""

import argparse
import itertools
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.shakin_table import PLAYERS, TABLE_FILE, Solution, position_key, write_table
from sorrybox.games.phases import Phase
from sorrybox.games.shakin import rules
from sorrybox.games.shakin.game import Shakin, roll_odds
from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN, POSITION, Board
from sorrybox.support.kernels import kernel

# What a roll leads to is a row of `worths`, which has three parts: each position as the player before its
# roller sees it, each position with a die to take, and one row for the roller's win.
_PASSED, _TAKING, _WON = range(3)
_NO_VICTIM = -1

_SETTLED = 1e-10
# Choices flip freely until the first of these sweeps, mix until the second, and freeze at the third.
_MIXING, _COOLING, _FROZEN = 40, 200, 350


@dataclass(frozen=True)
class Equations:
    """Position `i` has the rolls from `firsts[i]` to `firsts[i + 1]`, whose odds start at `odds_at[i]`."""

    keys: NDArray[np.int32]
    firsts: NDArray[np.int64]
    outcomes: NDArray[np.int32]
    odds_at: NDArray[np.int64]
    odds: NDArray[np.float64]
    robbed: NDArray[np.int64]  # by position and victim: the next position, or _NO_VICTIM


@dataclass(frozen=True)
class Check:
    residual: float  # the most by which any chance misses its equation
    regret: float  # the most that a roller could gain by changing one choice
    mixed: int  # positions with more than one victim


def all_positions(board: Board) -> NDArray[Any]:
    """Every position with seat 0 to roll, in the order of their keys."""
    players, dice = int(board.players), DICE_EACH * int(board.players)
    homes = np.array(list(itertools.product(range(DICE_TO_WIN), repeat=players)))
    starts = np.array(list(itertools.product(range(dice + 1), repeat=players)))
    home, start = np.nonzero(homes.sum(1)[:, None] + starts.sum(1) == dice)
    order = np.lexsort(np.stack([homes[home], starts[start]], 2).reshape(len(home), -1).T[::-1])
    positions = np.zeros(len(order), POSITION)
    positions["home"][:, :players], positions["start"][:, :players] = homes[home[order]], starts[start[order]]
    return positions


@kernel
def _link(
    board: Board,
    positions: NDArray[np.void],
    rolls: NDArray[np.int64],
    odds_at: NDArray[np.int64],
    firsts: NDArray[np.int64],
    keys: NDArray[np.int32],
    outcomes: NDArray[np.int32],
    robbed: NDArray[np.int64],
) -> None:
    """Fill the last three by playing every roll and take with the game's own rules."""
    count, trial = len(positions), positions[:1].copy()
    after = trial[0]
    for index in range(count):
        keys[index] = position_key(board, positions[index])
    for index in range(count):
        for roll in range(firsts[index + 1] - firsts[index]):
            trial[0] = positions[index]
            rules.play_roll(board, after, rolls[odds_at[index] + roll])
            part = _TAKING if after.phase == Phase.TAKE else _PASSED
            row = part * count + np.searchsorted(keys, position_key(board, after))
            outcomes[firsts[index] + roll] = _WON * count if after.phase == Phase.OVER else row
        for seat in range(board.players):
            trial[0] = positions[index]
            if rules.is_victim(after, seat):
                rules.play_take(board, after, seat)
                robbed[index, seat] = np.searchsorted(keys, position_key(board, after))


def equations(players: int) -> Equations:
    board = Shakin(players).board
    positions = all_positions(board)
    by_dice = [roll_odds(dice) for dice in range(DICE_EACH * players + 1)]
    rolls, odds = map(np.array, zip(*(item for each in by_dice for item in each.items()), strict=True))
    sizes, in_hand = np.array([len(each) for each in by_dice]), positions["start"][:, 0]
    odds_at, firsts = (sizes.cumsum() - sizes)[in_hand], np.append(0, sizes[in_hand].cumsum())
    keys, outcomes = np.empty(len(positions), np.int32), np.empty(firsts[-1], np.int32)
    robbed = np.full((len(positions), players), _NO_VICTIM)
    _link(board, positions, rolls, odds_at, firsts, keys, outcomes, robbed)
    return Equations(keys, firsts, outcomes, odds_at, odds, robbed)


@kernel
def _mean_over_rolls(
    firsts: NDArray[np.int64],
    outcomes: NDArray[np.int32],
    odds_at: NDArray[np.int64],
    odds: NDArray[np.float64],
    worths: NDArray[np.float64],
    chances: NDArray[np.float64],
) -> None:
    for index in range(len(chances)):
        a = b = c = d = 0.0
        for roll in range(firsts[index + 1] - firsts[index]):
            row, share = outcomes[firsts[index] + roll], odds[odds_at[index] + roll]
            a, b = a + share * worths[row, 0], b + share * worths[row, 1]
            c, d = c + share * worths[row, 2], d + share * worths[row, 3]
        chances[index, 0], chances[index, 1], chances[index, 2], chances[index, 3] = a, b, c, d


def _sweep(game: Equations, chances: NDArray[Any], victims: NDArray[Any]) -> NDArray[np.float64]:
    """The right-hand sides of the equations."""
    count, players = chances.shape
    worths, swept = np.zeros((_WON * count + 1, 4)), np.empty((count, 4))
    worths[:count, :players] = passed = np.roll(chances, 1, axis=1)
    worths[count:-1, :players] = np.einsum("pv,pvs->ps", victims, passed.take(game.robbed, axis=0))
    worths[-1, 0] = 1
    _mean_over_rolls(game.firsts, game.outcomes, game.odds_at, game.odds, worths, swept)
    return swept[:, :players]


def _gains(game: Equations, chances: NDArray[Any]) -> NDArray[np.float64]:
    """The roller's chance after robbing each seat, and -1 where that is not allowed."""
    return np.where(game.robbed == _NO_VICTIM, -1, chances[:, -1].take(game.robbed))


def solve(game: Equations) -> Solution:
    allowed = game.robbed != _NO_VICTIM
    count, players = allowed.shape
    chances, victims = np.full((count, players), 1 / players), np.zeros((count, players))
    steps, favourite = np.ones(count), np.zeros(count, np.int64)
    for sweep in itertools.count():
        if sweep < _FROZEN:
            # Each choice moves towards its best victim, by a step that halves when that victim changes.
            best = _gains(game, chances).argmax(1)
            if sweep > _MIXING:
                steady = np.minimum(steps * (1.02 if sweep < _COOLING else 0.97), 1)
                steps = np.where(best == favourite, steady, steps / 2)
            favourite, change = best, np.eye(players)[best] * allowed - victims
            victims += change * (steps / np.maximum(np.abs(change).max(1), steps))[:, None]
        chances, before = _sweep(game, chances, victims), chances
        if np.abs(chances - before).max() < _SETTLED:
            break
    return Solution(game.keys, chances, victims)


def check(game: Equations, solution: Solution) -> Check:
    """How well a solution meets its equations, over every position."""
    chances, victims = solution.chances.astype(np.float64), solution.victims.astype(np.float64)
    gains = _gains(game, chances)
    regrets = np.maximum(gains.max(1), 0) - (gains * victims).sum(1)
    residual = np.abs(_sweep(game, chances, victims) - chances).max()
    return Check(float(residual), float(regrets.max()), int((np.count_nonzero(victims, axis=1) > 1).sum()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve Shakin' Sorry! and write its table.")
    parser.add_argument("--out", type=Path, default=TABLE_FILE, help="default: the shipped table")
    out = parser.parse_args().out
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        parser.error(f"--out: can't write {out}")
    solutions = {}
    for players in PLAYERS:
        game = equations(players)
        solutions[players] = solve(game)
        found = check(game, solutions[players])
        print(
            f"{players} players: {len(game.keys):,} positions, residual {found.residual:.1e}, "
            f"regret {found.regret:.1e}, {found.mixed} mixed choices"
        )
    write_table(out, solutions)
    print(f"wrote {out}")


if __name__ == "__main__":
    main()
