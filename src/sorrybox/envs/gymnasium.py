"""One seat against bots, as a Gymnasium environment. Importing this registers its ids."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import NAMES, Bot, bot_on_stream
from sorrybox.envs._episode import Episode, payoffs
from sorrybox.envs._layout import VERSION
from sorrybox.envs._viewing import RENDER_MODES, OneGame
from sorrybox.games.base import Game
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.registry import GAMES
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.extras import needing
from sorrybox.support.text import counted
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("pettingzoo"):
    import gymnasium

__all__ = ["env"]

_Observation: TypeAlias = dict[str, NDArray[np.int8]]
_Opponents: TypeAlias = str | Bot | Sequence[str | Bot]


def env(
    game: Game,
    opponents: _Opponents = "normal",
    seat: int | None = None,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> "AgainstBots":
    """The agent has `seat`, or a random one each game. `opponents`: one bot, or a list from its left."""
    return AgainstBots(game, opponents, seat, max_turns, render_mode)


class AgainstBots(OneGame, gymnasium.Env[_Observation, np.int64]):
    """Gymnasium's tools ignore masks, so an illegal action loses the game rather than raising."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        game: Game | str,
        opponents: _Opponents = "normal",
        seat: int | None = None,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(GAMES[game](**options) if isinstance(game, str) else game, max_turns, render_mode)
        self._opponents = _one_a_seat(opponents, self.game.players - 1)
        self._fixed_seat = None if seat is None else whole_number(seat, "seat", 0, self.game.players - 1)
        self.observation_space = self._new_observation_space()  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(self.encoding.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        super().reset(seed=seed)
        players, key = self.game.players, self.np_random.integers(2**64, dtype=np.uint64)
        self.seat = int(self.np_random.integers(players)) if self._fixed_seat is None else self._fixed_seat
        self._begun = Episode(self.encoding, self.max_turns, key, 0)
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
        if self._ended:
            mask[:] = 0
        elif moment.is_done:
            # It ended before the agent's first turn. Dealing again would skew the odds; a step reports it.
            mask[0] = 1
        return mask

    def _look(self) -> tuple[_Observation, dict[str, Any]]:
        observation = self._episode.moment.observe(self.seat)
        return {"observation": observation, "action_mask": self._mask()}, {"seat": self.seat}


def _one_a_seat(opponents: _Opponents, seats: int) -> list[str | Bot]:
    listed = (
        [opponents] * seats
        if isinstance(opponents, str) or not isinstance(opponents, Sequence)
        else opponents
    )
    if len(listed) != seats:
        raise ValueError(
            f"opponents: the game has {counted(seats, 'other seat')}, but this lists {len(listed)}"
        )
    return [each if hasattr(each, "choose") else choice(each, "opponents", NAMES) for each in listed]


for _name, _kind in GAMES.items():
    gymnasium.register(
        f"sorrybox/{_kind.__name__}-v{VERSION}", f"{__name__}:AgainstBots", kwargs={"game": _name}
    )
