"""One seat against bots, as a Gymnasium environment or a vector of them. Importing this registers its ids."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import bot_on_stream
from sorrybox.envs._episode import Episode, payoffs
from sorrybox.envs._layout import VERSION
from sorrybox.envs._opponents import Opponents, one_a_seat, read_seat
from sorrybox.envs._shaping import Shaping
from sorrybox.envs._starts import read_options
from sorrybox.envs._vector import VectorEnv
from sorrybox.envs._viewing import RENDER_MODES, OneGame, game_of, observation_space
from sorrybox.games.base import Game
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.registry import GAMES
from sorrybox.support.extras import needing
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("pettingzoo"):
    import gymnasium

__all__ = ["VectorEnv", "env"]

_Observation: TypeAlias = dict[str, NDArray[np.int8]]


def env(
    game: Game,
    opponents: Opponents = "normal",
    seat: int | None = None,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
    *,
    shaping: float = 0.0,
    discount: float = 1.0,
) -> "AgainstBots":
    """The agent has `seat`, or a random one each game. `opponents`: one bot, or a list from its left."""
    return AgainstBots(game, opponents, seat, max_turns, render_mode, shaping, discount)


class AgainstBots(OneGame, gymnasium.Env[_Observation, np.int64]):
    """Gymnasium's tools ignore masks, so an illegal action loses the game rather than raising."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        game: Game | str,
        opponents: Opponents = "normal",
        seat: int | None = None,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        shaping: float = 0.0,
        discount: float = 1.0,
        **options: Any,
    ) -> None:
        super().__init__(game_of(game, options), max_turns, render_mode, Shaping(shaping, discount))
        self._opponents = one_a_seat(opponents, self.game.players - 1)
        self._fixed_seat = read_seat(seat, self.game)
        self.observation_space = observation_space(self.encoding)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(self.encoding.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """`options` may give this game's `position` and `seat`."""
        given = read_options(options, "position", "seat")
        start, seat = self._start(given), read_seat(given.get("seat", self._fixed_seat), self.game)
        super().reset(seed=seed)
        players, key = self.game.players, self.np_random.integers(2**64, dtype=np.uint64)
        self.seat = int(self.np_random.integers(players)) if seat is None else seat
        self._begun = Episode(self.encoding, self.max_turns, key, 0, start)
        self._bots = {
            (self.seat + left) % players: (
                bot_on_stream(opponent, self._begun.streams[left]) if isinstance(opponent, str) else opponent
            )
            for left, opponent in enumerate(self._opponents, 1)
        }
        self._ended = False
        self._let_bots_play()
        return self._look()

    def step(self, action: np.int64 | int) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        episode, forfeit = self._episode, {}
        if self._ended:
            gymnasium.logger.warn("step() was called after the end of the game; call reset()")
            observation, info = self._look()
            return observation, 0.0, not episode.moment.is_capped, episode.moment.is_capped, info
        before = episode.moment.state
        if not episode.moment.is_done:
            try:
                episode.step(action)
            except IllegalActionError as refusal:
                forfeit = {"illegal_action": str(refusal)}
            else:
                self._let_bots_play()
        moment = episode.moment
        self._ended = moment.is_done or bool(forfeit)
        reward = -1.0 if forfeit else payoffs(self.game.players, moment.state.winner)[self.seat]
        if self._shaping:
            reward += self._shaping.between(before, None if forfeit else moment.state)[self.seat]
        observation, info = self._look()
        return observation, reward, moment.state.is_over or bool(forfeit), moment.is_capped, info | forfeit

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that maskable learners look for."""
        return self._mask().astype(np.bool_)

    def _let_bots_play(self) -> None:
        episode = self._episode
        while not episode.moment.is_done and (state := episode.moment.state).player != self.seat:
            if state.is_chance:
                episode.throw()
            elif state.player is not None:
                episode.play(state.read(self._bots[state.player].choose(state)))
        self._show()

    def _mask(self) -> NDArray[np.int8]:
        moment = self._episode.moment
        mask = moment.mask(self.seat)
        if self._ended or moment.is_done:
            # One more action may be asked for: by a vector environment, which ignores it, or to report a game
            # that ended before the agent's first turn, where dealing again would skew the odds.
            mask[:], mask[0] = 0, 1
        return mask

    def _look(self) -> tuple[_Observation, dict[str, Any]]:
        observation = self._episode.moment.observe(self.seat)
        return {"observation": observation, "action_mask": self._mask()}, {"seat": self.seat}


for _name, _kind in GAMES.items():
    gymnasium.register(
        f"sorrybox/{_kind.__name__}-v{VERSION}", f"{__name__}:AgainstBots", kwargs={"game": _name}
    )
    # Its own id: `make_vec` prefers a vector entry point, and then refuses `wrappers` and deals other games.
    gymnasium.register(
        f"sorrybox/{_kind.__name__}Vector-v{VERSION}",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs={"game": _name},
    )
