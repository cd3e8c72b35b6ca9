"""Thousands of games stepped in one compiled call, on NumPy arrays. It needs no extra."""

from copy import deepcopy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sorrybox.bots.levels import LEVELS
from sorrybox.envs import _stepping
from sorrybox.envs._episode import payoffs, turn_cap
from sorrybox.envs._layout import NO_WALL, RUN
from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Game, State
from sorrybox.games.colors import NOBODY
from sorrybox.games.errors import IllegalActionError
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.streams import STREAM, key_of
from sorrybox.tournaments.playouts import MAX_TURNS, STREAMS

__all__ = ["BatchedEnv", "Step"]

_LARGEST = 1 << 24


class Step(NamedTuple):
    """One row a game. Where a game has just ended, the first three already show the next one."""

    observations: NDArray[np.int8]  # from the side of the seat to move
    masks: NDArray[np.int8]
    players: NDArray[np.int64]  # the seat to move
    rewards: NDArray[np.float32]  # a column a seat
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: NDArray[np.int8]  # only the games that ended, each from the side that moved last


class BatchedEnv:
    """`size` games at once. Each starts again when it ends, and no array that is handed out is reused."""

    def __init__(self, game: Game, size: int, max_turns: int = MAX_TURNS) -> None:
        self.encoding = Encoding(game)
        self.game, self.size = game, whole_number(size, "size", 1, _LARGEST)
        self.max_turns = turn_cap(max_turns)
        self._start = game.start()
        self._positions = np.zeros(self.size, self._start.layout)
        self._runs = np.zeros(self.size, RUN)
        self._streams = np.zeros((self.size, STREAMS), STREAM)
        self._masks = np.zeros((self.size, self.encoding.actions), np.int8)
        # By winner. NOBODY, being -1, picks the last row.
        self._payoffs = np.array([payoffs(game.players, w) for w in [*range(game.players), None]], np.float32)
        self._key: np.uint64 | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Begin every game anew. A seed settles all dice from here on, through later resets too."""
        if seed is None and self._key is not None:
            self._runs["number"] += self.size
        else:
            self._key, self._runs["number"] = key_of(seed), np.arange(self.size)
        self._runs["planned"] = 0
        return self._advance(np.empty(0, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """Play one action id in each game. If any is illegal, it raises and no game changes."""
        self._require_reset()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions: expected {self.size} integers, not {given.dtype} of shape {given.shape}"
            )
        ids = given.astype(np.int64)
        if (game := _stepping.first_illegal(self._masks, ids)) >= 0:
            raise self._refusal(game, int(given[game]))
        return self._advance(ids)

    def bot_actions(self, name: str) -> NDArray[np.int64]:
        """What `random`, `easy` or `normal` would play now in each game."""
        self._require_reset()
        level, actions = LEVELS.index(choice(name, "bot", LEVELS)), np.empty(self.size, np.int64)
        games = self._positions, self._runs, self._streams
        _stepping.advise_all(self.game.board, self.encoding._lenses, level, *games, actions)
        return actions

    def game_state(self, row: int) -> State:
        """One of the games as it stands. A lifted wall is still in its slot there."""
        self._require_reset()
        return type(self._start)(self.game, self._positions[row].tobytes())

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        assert self._key is not None
        observations, finals = (np.empty((self.size, self.encoding.size), np.int8) for _ in range(2))
        winners, truncated = np.full(self.size, NOBODY, np.int64), np.zeros(self.size, np.bool_)
        rules = self.game.board, self.encoding._lenses, self._start.position, self._key, self.max_turns
        games = self._positions, self._runs, self._streams, self._masks
        ended = _stepping.step(*rules, *games, actions, observations, winners, truncated, finals)
        return Step(
            observations,
            self._masks.copy(),
            self._positions["player"].copy(),
            self._payoffs.take(winners, axis=0),
            winners != NOBODY,
            truncated,
            finals[:ended].copy(),
        )

    def _refusal(self, row: int, action: int) -> IllegalActionError:
        state, slot, lifted = self.game_state(row), self._runs[row].lifted, None
        if slot != NO_WALL:
            lens = self.encoding._lenses[state.position.player]
            lifted = int(lens.first_lift + lens.edge[slot])
        try:
            cause = self.encoding._refusal(state, action, lifted)
        except IllegalActionError as out_of_range:
            cause = out_of_range
        return IllegalActionError(f"game {row}: {cause}", cause.rule)

    def _require_reset(self) -> None:
        if self._key is None:
            raise RuntimeError("call reset() first")

    def __copy__(self) -> Self:
        # A shallow copy would share its games with the original.
        return deepcopy(self)
