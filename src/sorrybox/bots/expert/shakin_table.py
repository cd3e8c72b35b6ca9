"""Shakin' Sorry!, solved: every seat's chance of winning from every position, and whom to rob.

A position is seen from the roller's side: column 0 is the roller, column 1 the player on the left, and so
on. Colours make no difference to the chances.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.array_files import read_arrays, write_arrays
from sorrybox.bots.expert.judge import Chances, Judge, mean
from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase
from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN, Board, Position
from sorrybox.support.kernels import kernel

TABLE_FILE = Path(__file__).with_name("shakin-table.npz")
PLAYERS = (2, 3, 4)

START_SIZES = 4 * DICE_EACH + 1


@dataclass(frozen=True)
class Solution:
    """The game for one number of players. Each array has a row for each position."""

    keys: NDArray[np.int32]  # in order
    chances: NDArray[Any]  # before the roll
    victims: NDArray[Any]  # after a SORRY!: how often to rob each seat


@kernel
def position_key(board: Board, position: Position) -> int:
    key = 0
    for offset in range(board.players):
        seat = (position.player + offset) % board.players
        key = (key * DICE_TO_WIN + position.home[seat]) * START_SIZES + position.start[seat]
    return key


def write_table(path: Path, solutions: Mapping[int, Solution]) -> None:
    arrays = {}
    for players, solution in solutions.items():
        arrays[f"keys{players}"] = solution.keys
        arrays[f"chances{players}"] = solution.chances.astype(np.float32)
        arrays[f"victims{players}"] = solution.victims.astype(np.float32)
    write_arrays(path, arrays)


@cache
def read_table(path: Path = TABLE_FILE) -> dict[int, Solution]:
    arrays = read_arrays(path)
    return {
        players: Solution(*(arrays[f"{field.name}{players}"] for field in fields(Solution)))
        for players in PLAYERS
    }


class ShakinJudge(Judge):
    def best_line(self, state: State) -> list[Action]:
        shares = takes(state)
        return [max(shares, key=shares.__getitem__)]

    def _chances(self, state: State) -> Chances:
        if state.phase == Phase.ROLL:
            return _by_seat(read_table()[state.game.players].chances, state)
        return mean((share, self._chances(state.apply(take))) for take, share in takes(state).items())


def takes(state: State) -> dict[Action, float]:
    """How often the solution makes each take. All but a few positions have a single one."""
    shares, colors = _by_seat(read_table()[state.game.players].victims, state), state.game.colors
    return {state.read(f"take {color}"): share for color, share in zip(colors, shares, strict=True) if share}


def _by_seat(column: NDArray[Any], state: State) -> NDArray[np.float64]:
    key = np.int32(position_key(state.game.board, state.position))
    row = column[read_table()[state.game.players].keys.searchsorted(key)].astype(np.float64)
    seats: NDArray[np.float64] = row[np.arange(len(row)) - state.position.player] / row.sum()
    return seats
