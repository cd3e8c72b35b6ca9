"""Many games of one seat against bots, as Gymnasium's own kind of vector environment."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sorrybox.bots import Bot
from sorrybox.envs._opponents import Opponents, one_a_seat, read_seat
from sorrybox.envs._rows import MOST_ROWS, Indices, ManyGames, Rows
from sorrybox.envs._shaping import Shaping
from sorrybox.envs._starts import read_options
from sorrybox.envs._viewing import RENDER_MODES, game_of, observation_space, read_render_mode, rendered
from sorrybox.games.base import Game
from sorrybox.games.colors import NOBODY
from sorrybox.support.checks import whole_number
from sorrybox.support.extras import needing
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("pettingzoo"):
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space

_Observations: TypeAlias = dict[str, NDArray[np.int8]]
_Flags: TypeAlias = NDArray[np.bool_]


class VectorEnv(ManyGames, gymnasium.vector.VectorEnv[_Observations, Any, Any]):
    """`num_envs` games as `env` plays one, stepped together in compiled code. `mazes` is as in a batch."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 (Gymnasium's)

    def __init__(
        self,
        game: Game | str,
        num_envs: int,
        opponents: Opponents = "normal",
        seat: int | None = None,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        *,
        mazes: Sequence[Any] | None = None,
        pad_to: int | None = None,
        shaping: float = 0.0,
        discount: float = 1.0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.game, self.num_envs = game_of(game, options), whole_number(num_envs, "num_envs", 1, MOST_ROWS)
        self._rows = Rows(self.game, self.num_envs, max_turns, mazes, pad_to)
        self._opponents = one_a_seat(opponents, self.game.players - 1)
        self._fixed_seat, self._shaping = read_seat(seat, self.game), Shaping(shaping, discount)
        self.encoding, self.render_mode = self._rows.encoding, read_render_mode(render_mode)
        self._autoreset = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._autoreset}
        self.single_observation_space = observation_space(self.encoding)
        self.single_action_space = gymnasium.spaces.Discrete(self.encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._seats = np.zeros(self.num_envs, np.int64)
        self._asked_seats = np.full(self.num_envs, NOBODY)
        self._ended = np.zeros(self.num_envs, np.bool_)  # and the agent has been told so
        self._masks = np.zeros((self.num_envs, self.encoding.actions), np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observations, dict[str, Any]]:
        """The options `position` and `seat` hold until the next reset. `reset_mask` picks the rows."""
        given = read_options(options, "position", "seat", "reset_mask")
        starts = self._rows.read_starts(given.get("position"))
        seat = read_seat(given.get("seat", self._fixed_seat), self.game)
        rows = self._picked(given["reset_mask"]) if "reset_mask" in given else self._rows.all
        super().reset(seed=seed)
        self._asked_seats[rows] = NOBODY if seat is None else seat
        self._rows.reset(rows, seed, starts)
        self._sit_down(rows)
        return self._look(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observations, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """An illegal action loses its game, with the reason in `info["illegal_action"]`."""
        games, idle = self._rows, self._ended.copy()
        ids, legal = games.read_actions(actions, self._masks)
        if self._autoreset == AutoresetMode.DISABLED and idle.any():
            raise RuntimeError(f"game {idle.argmax()} has ended; reset it through options['reset_mask']")
        before, playing = games.shares_left() if self._shaping else None, ~idle & ~self._done()
        forfeits, moving = playing & ~legal, games.all[playing & legal]
        reasons = np.full(self.num_envs, None)
        reasons[forfeits] = [str(games.refusal(row, int(ids[row]))) for row in games.all[forfeits]]
        games.play(moving, ids[moving])
        self._let_bots_play(moving)

        winners = np.where(idle, NOBODY, games.winners())
        terminated, truncated = (winners != NOBODY) | forfeits, games.capped() & ~idle
        rewards = games.payoffs(winners)
        rewards[forfeits] = -1
        if before is not None:
            after = games.shares_left() * ~forfeits[:, None]
            rewards += self._shaping.bonuses(before, after) * ~idle[:, None]
        own_rewards, self._ended = rewards[games.all, self._seats], terminated | truncated
        ending = {"winner": winners, "_winner": winners != NOBODY}
        if forfeits.any():
            ending |= {"illegal_action": reasons, "_illegal_action": forfeits}

        if self._autoreset == AutoresetMode.SAME_STEP:
            idle, ending = self._ended.copy(), self._final(ending) if self._ended.any() else {}
        if idle.any():
            games.begin(games.all[idle])
            self._sit_down(games.all[idle])
        return self._look(), own_rewards, terminated, truncated, self._info() | ending

    def action_masks(self) -> _Flags:
        """The masks under the name that maskable learners look for."""
        self._rows.require_reset()
        return self._masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(rendered(self._rows.moment(row), self.render_mode) for row in range(self.num_envs))

    def _picked(self, reset_mask: object) -> Indices:
        picked = np.asarray(reset_mask)
        if picked.shape != (self.num_envs,) or picked.dtype != np.bool_:
            raise ValueError(
                f"reset_mask: expected {self.num_envs} booleans, not {picked.dtype} of shape {picked.shape}"
            )
        if not picked.all():
            self._rows.require_reset()
        return np.flatnonzero(picked).astype(np.int64)

    def _sit_down(self, rows: Indices) -> None:
        """At games that have just begun."""
        asked, drawn = self._asked_seats[rows], self.np_random.integers(self.game.players, size=len(rows))
        self._seats[rows], self._ended[rows] = np.where(asked == NOBODY, drawn, asked), False
        self._let_bots_play(rows)

    def _let_bots_play(self, rows: Indices) -> None:
        games = self._rows
        while True:
            lefts = (games.players() - self._seats) % self.game.players * ~self._done()
            rows = rows[lefts[rows] != 0]
            if not len(rows):
                return
            for left, opponent in enumerate(self._opponents, 1):
                if len(theirs := rows[lefts[rows] == left]):
                    games.play(theirs, self._ask(opponent, theirs))

    def _ask(self, opponent: str | Bot, rows: Indices) -> Indices:
        try:
            return self._rows.advise(rows, opponent)
        except BaseException:
            # The games have moved on from the masks that guard the kernels, so only a reset may follow.
            self._rows.key = None
            raise

    def _done(self) -> _Flags:
        done: _Flags = (self._rows.winners() != NOBODY) | self._rows.capped()
        return done

    def _look(self) -> _Observations:
        observations, self._masks = self._rows.look(self._rows.all, self._seats)
        # As in a single game, an ended one still offers an action.
        ended = self._ended | self._done()
        self._masks[ended], self._masks[ended, 0] = 0, 1
        if self.render_mode == "human":
            self.render()
        return {"observation": observations, "action_mask": self._masks.copy()}

    def _info(self) -> dict[str, Any]:
        return {"seat": self._seats.copy(), "_seat": np.ones(self.num_envs, np.bool_)}

    def _final(self, ending: dict[str, Any]) -> dict[str, Any]:
        """The games that have just ended, in the form in which Gymnasium keeps them past a reset."""
        seen, ended, finals = self._look(), self._ended.copy(), np.full(self.num_envs, None)
        finals[ended] = [
            {key: part[row].copy() for key, part in seen.items()} for row in np.flatnonzero(ended)
        ]
        info = self._info() | {"_seat": ended} | ending
        return {"final_obs": finals, "_final_obs": ended, "final_info": info, "_final_info": ended}
