"""Both games as PettingZoo AEC environments. Importing this registers their ids."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._episode import Episode, payoffs
from sorrybox.envs._layout import VERSION
from sorrybox.envs._shaping import Shaping
from sorrybox.envs._starts import read_options
from sorrybox.envs._viewing import RENDER_MODES, OneGame, observation_space
from sorrybox.games.base import Game, State
from sorrybox.games.registry import GAMES
from sorrybox.support.extras import needing
from sorrybox.support.streams import key_of
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

__all__ = ["env"]


def env(
    game: Game,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
    *,
    shaping: float = 0.0,
    discount: float = 1.0,
) -> "SorryboxEnv":
    """An AEC environment for a `Shakin` or a `UBuild`, truncated after `max_turns` single turns."""
    return SorryboxEnv(game, max_turns, render_mode, shaping, discount)


class SorryboxEnv(OneGame, AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. It checks actions and the order of calls itself, so needs no wrapper."""

    _METADATA: ClassVar = {"render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}

    def __init__(
        self, game: Game, max_turns: int, render_mode: str | None, shaping: float = 0.0, discount: float = 1.0
    ) -> None:
        super().__init__(game, max_turns, render_mode, Shaping(shaping, discount))
        self.metadata = {"name": f"{game.name}_v{VERSION}", **self._METADATA}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: observation_space(self.encoding) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in self.possible_agents}
        self.state_space = observation_space(self.encoding)["observation"]
        self._key, self._games = key_of(None), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game, at `options["position"]` if given. A seed settles its dice, and later games' too."""
        start = self._start(read_options(options, "position"))
        if seed is not None:
            self._key, self._games = key_of(seed), 0
        self._begun = Episode(self.encoding, self.max_turns, self._key, self._games, start)
        self._games += 1
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_game()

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
        before = episode.moment.state
        episode.step(action)  # type: ignore[arg-type]  # None is refused like any other illegal action
        self._follow_game(before if self._shaping else None)

    def _follow_game(self, shaped_from: State | None = None) -> None:
        moment = self._episode.moment
        state = moment.state
        if shaped_from or state.is_over:
            rewards = payoffs(len(self.agents), state.winner)
            if shaped_from:
                rewards = np.add(rewards, self._shaping.between(shaped_from, state)).tolist()
            self._cumulative_rewards[self.agent_selection] = 0.0
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
        if state.player is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[state.player]
            if moment.is_capped:
                self.truncations = dict.fromkeys(self.agents, True)
        self._show()


def _make(
    game: str,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
    shaping: float = 0.0,
    discount: float = 1.0,
    **options: Any,
) -> SorryboxEnv:
    return env(GAMES[game](**options), max_turns, render_mode, shaping=shaping, discount=discount)


for _name in GAMES:
    register("aec", f"sorrybox/{_name}-v{VERSION}", f"{__name__}:_make", kwargs={"game": _name})
