"""Both games as PettingZoo AEC environments. Importing this registers their ids."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._episode import Episode, payoffs
from sorrybox.envs._layout import VERSION
from sorrybox.envs._viewing import RENDER_MODES, OneGame
from sorrybox.games.base import Game
from sorrybox.games.registry import GAMES
from sorrybox.support.extras import needing
from sorrybox.support.streams import key_of
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

__all__ = ["env"]


def env(game: Game, max_turns: int = MAX_TURNS, render_mode: str | None = None) -> "SorryboxEnv":
    """An AEC environment for a `Shakin` or a `UBuild`, truncated after `max_turns` single turns."""
    return SorryboxEnv(game, max_turns, render_mode)


class SorryboxEnv(OneGame, AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. It checks actions and the order of calls itself, so needs no wrapper."""

    _METADATA: ClassVar = {"render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}

    def __init__(self, game: Game, max_turns: int, render_mode: str | None) -> None:
        super().__init__(game, max_turns, render_mode)
        self.metadata = {"name": f"{game.name}_v{VERSION}", **self._METADATA}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in self.possible_agents}
        self.state_space = self._new_observation_space()["observation"]
        self._key, self._games = key_of(None), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. A seed settles its dice, and those of the games after it."""
        if seed is not None:
            self._key, self._games = key_of(seed), 0
        self._begun = Episode(self.encoding, self.max_turns, self._key, self._games)
        self._games += 1
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._show()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        moment, seat = self._episode.moment, self._seats[agent]
        return {"observation": moment.observe(seat), "action_mask": moment.mask(seat)}

    def state(self) -> NDArray[np.int8]:
        """Nothing is hidden, so the global state is the first seat's observation."""
        return self._episode.moment.observe(0)

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises IllegalActionError, with the reason, and changes nothing."""
        episode = self._episode
        if not self.agents:
            raise RuntimeError("the game is over and every agent has left; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.step(action)  # type: ignore[arg-type]  # None is refused like any other illegal action
        state = episode.moment.state
        if state.player is None:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, payoffs(len(self.agents), state.winner), strict=True))
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[state.player]
            if episode.moment.is_capped:
                self.truncations = dict.fromkeys(self.agents, True)
        self._show()


def _make(
    game: str, max_turns: int = MAX_TURNS, render_mode: str | None = None, **options: Any
) -> SorryboxEnv:
    return env(GAMES[game](**options), max_turns, render_mode)


for _name in GAMES:
    register("aec", f"sorrybox/{_name}-v{VERSION}", f"{__name__}:_make", kwargs={"game": _name})
