"""Thousands of games stepped in one compiled call, on NumPy arrays. It needs no extra."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sorrybox.envs._opponents import Opponent, read_bot
from sorrybox.envs._rows import MOST_ROWS, ManyGames, Rows
from sorrybox.envs._shaping import Shaping
from sorrybox.envs._starts import read_options
from sorrybox.games.base import Game, State
from sorrybox.games.colors import NOBODY
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.support.checks import whole_number
from sorrybox.tournaments.playouts import MAX_TURNS

__all__ = ["BatchedEnv", "Step"]


class Step(NamedTuple):
    """One row a game. Where a game has just ended, the first three already show the next one."""

    observations: NDArray[np.int8]  # from the side of the seat to move
    masks: NDArray[np.int8]
    players: NDArray[np.int64]  # the seat to move
    rewards: NDArray[np.float32]  # a column a seat
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: NDArray[np.int8]  # only the games that ended, each from the side that moved last


class BatchedEnv(ManyGames):
    """`size` games at once. Each starts again when it ends, and no array that is handed out is reused.

    With `mazes`, each game draws one of them, and all are padded to the largest, or to `pad_to`.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        max_turns: int = MAX_TURNS,
        *,
        mazes: Sequence[Any] | None = None,
        pad_to: int | None = None,
        shaping: float = 0.0,
        discount: float = 1.0,
    ) -> None:
        self.game, self.size = game, whole_number(size, "size", 1, MOST_ROWS)
        self._rows = Rows(game, self.size, max_turns, mazes, pad_to)
        self._shaping = Shaping(shaping, discount)
        self.encoding, self.max_turns = self._rows.encoding, self._rows.max_turns
        self.winners = np.full(self.size, NOBODY, np.int64)  # by row: the seat that won in the last step
        self._masks = np.zeros((self.size, self.encoding.actions), np.int8)

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> Step:
        """Begin every game anew. A seed settles all dice from here on, through later resets too.

        `options["position"]`, one code or one a row, is where every game begins until the next reset.
        """
        rows = self._rows
        starts = rows.read_starts(read_options(options, "position").get("position"))
        if any(map(_may_end_unplayed, starts)):
            raise ValueError("position: the Claw's grip could end it before any step; start before or after")
        rows.reset(rows.all, seed, starts)
        self.winners = rows.winners()
        return self._show(rows.payoffs(self.winners), rows.capped())

    def step(self, actions: ArrayLike) -> Step:
        """Play one action id in each game. If any is illegal, it raises and no game changes."""
        rows = self._rows
        ids, legal = rows.read_actions(actions, self._masks)
        if not legal.all():
            row = int(legal.argmin())
            cause = rows.refusal(row, int(np.asarray(actions)[row]))
            raise IllegalActionError(f"game {row}: {cause}", cause.rule)
        movers, before = rows.players(), rows.shares_left() if self._shaping else None
        rows.play(rows.all, ids)
        self.winners, capped = rows.winners(), rows.capped()
        rewards = rows.payoffs(self.winners)
        if before is not None:
            rewards += self._shaping.bonuses(before, rows.shares_left())
        ended = rows.all[capped | (self.winners != NOBODY)]
        if not len(ended):
            return self._show(rewards, capped)
        finals, _ = rows.look(ended, movers[ended])
        rows.begin(ended)
        return self._show(rewards, capped, finals)

    def bot_actions(self, name: Opponent) -> NDArray[np.int64]:
        """What a bot would play now in each game. The expert and your own are asked game by game."""
        self._rows.require_reset()
        return self._rows.advise(self._rows.all, read_bot(name, "bot"))

    def _show(
        self, rewards: NDArray[np.float64], capped: NDArray[np.bool_], finals: NDArray[np.int8] | None = None
    ) -> Step:
        if finals is None:
            finals = np.empty((0, self.encoding.size), np.int8)
        players = self._rows.players()
        observations, self._masks = self._rows.look(self._rows.all, players)
        won = self.winners != NOBODY
        return Step(
            observations, self._masks.copy(), players, rewards.astype(np.float32), won, capped, finals
        )

    def __setstate__(self, kept: dict[str, Any]) -> None:
        if "_rows" not in kept:  # pickled by the first release
            BatchedEnv.__init__(self, kept["game"], kept["size"], kept["max_turns"])
            rows, runs = self._rows, kept.pop("_runs")
            rows.positions, rows.streams, rows.key = map(kept.pop, ("_positions", "_streams", "_key"))
            for field in ("number", "turns", "lifted"):
                rows.runs[field] = runs[field]
            rows.runs["planned"][:, : runs["planned"].shape[1]] = runs["planned"]  # It had fewer bots.
        self.__dict__.update(kept)


def _may_end_unplayed(state: State) -> bool:
    return state.phase == Phase.GRIP and any(state.apply(grip).is_over for grip in state.chance_outcomes())
