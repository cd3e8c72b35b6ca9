"""Playing on from a state many times over, at the engine's speed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import NAMES
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import State, require_state
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.errors import mistake
from sorrybox.support.streams import key_of
from sorrybox.tournaments.playouts import MAX_TURNS, RESULT, play_shakin, play_ubuild

PLAYOUTS = {"shakin": play_shakin, "ubuild": play_ubuild}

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
    wins, key = [0] * state.game.players, key_of(seed)
    bots = (bot if bot in LEVELS else _level(bot),) * len(wins)
    for first in range(0, games, _BATCH):
        results = play_on(state, bots, key, first, min(_BATCH, games - first), max_turns)
        # As bytes, which are the quickest to count; a Shakin' game takes less time than a call to NumPy.
        winners = results["winner"].astype(np.int8).tobytes()
        for seat in range(len(wins)):
            wins[seat] += winners.count(seat)
    return Rollouts(tuple(wins), games - sum(wins))


def play_on(
    state: State, bots: tuple[str, ...], key: np.uint64, first: int, games: int, max_turns: int = MAX_TURNS
) -> NDArray[np.void]:
    """The RESULT of each of `games` games from number `first` on, with a compiled bot for each seat."""
    game, results = state.game, np.empty(games, RESULT)
    PLAYOUTS[game.name](game.board, state.position, _seated(bots), key, first, max_turns, False, results)
    return results


def _level(bot: object) -> str:
    if (name := choice(bot, "bot", NAMES)) not in LEVELS:
        raise mistake("bot", "position.slow_bot", name=name, known=list(LEVELS))
    return name


@lru_cache
def _seated(bots: tuple[str, ...]) -> NDArray[np.int64]:
    return np.array([[LEVELS.index(bot) for bot in bots]], np.int64)
