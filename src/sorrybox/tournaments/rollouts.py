"""Playing on from a state many times over, at the engine's speed."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import NAMES
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import State, require_state
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.errors import mistake
from sorrybox.support.streams import key_of
from sorrybox.tournaments.match import PLAYOUTS
from sorrybox.tournaments.playouts import MAX_TURNS, RESULT

# Games in one kernel call, so that memory stays flat and Ctrl-C is heard.
_BATCH = 4096
_MOST = 10**15


class Rollouts(NamedTuple):
    wins: tuple[int, ...]  # by seat
    capped: int


def rollouts(
    state: State, games: int, bot: str = "random", seed: int | None = None, max_turns: int = MAX_TURNS
) -> Rollouts:
    """Play `games` games on from `state`, with `bot` in every seat, for at most `max_turns` more rolls."""
    require_state(state, "rollouts")
    games, max_turns = whole_number(games, "games", 0, _MOST), whole_number(max_turns, "max_turns", 1, _MOST)
    game, levels, key = state.game, _seated(bot if bot in LEVELS else _level(bot)), key_of(seed)
    wins = [0] * game.players
    for first in range(0, games, _BATCH):
        results = np.empty(min(_BATCH, games - first), RESULT)
        PLAYOUTS[game.name](game.board, state.position, levels, key, first, max_turns, False, results)
        # As bytes, which are the quickest to count; a Shakin' game takes less time than a call to NumPy.
        winners = results["winner"].astype(np.int8).tobytes()
        for seat in range(len(wins)):
            wins[seat] += winners.count(seat)
    return Rollouts(tuple(wins), games - sum(wins))


def _level(bot: object) -> str:
    if (name := choice(bot, "bot", NAMES)) not in LEVELS:
        raise mistake("bot", "position.slow_bot", name=name, known=list(LEVELS))
    return name


@cache
def _seated(level: str) -> NDArray[np.int64]:
    return np.full((1, 4), LEVELS.index(level), np.int64)
