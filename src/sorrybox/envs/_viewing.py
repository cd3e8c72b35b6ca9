"""What the PettingZoo and Gymnasium environments share: their spaces, rendering, records and copying."""

import warnings
from copy import deepcopy
from typing import Any, Self

import numpy as np

from sorrybox.envs._episode import Episode, turn_cap
from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Game, State
from sorrybox.records.record import Record
from sorrybox.support.checks import choice
from sorrybox.support.extras import needing

with needing("pettingzoo"):
    from gymnasium import spaces

RENDER_MODES = ["ansi", "rgb_array", "human"]


class OneGame:
    """An environment that shows one game at a time."""

    def __init__(self, game: Game, max_turns: int, render_mode: str | None) -> None:
        self.encoding = Encoding(game)
        self.game, self.max_turns = game, turn_cap(max_turns)
        self.render_mode = None if render_mode is None else choice(render_mode, "render_mode", RENDER_MODES)
        self._begun: Episode | None = None

    @property
    def game_state(self) -> State:
        """The game as it stands, for a bot or `win_chances`. A lifted wall is still in its slot there."""
        return self._episode.moment.state

    def record(self) -> Record:
        """The game so far, to save for `sorrybox replay` or `sorrybox review`."""
        return Record(self.game, self._episode.actions)

    def render(self) -> Any:
        moment = self._episode.moment
        if self.render_mode == "ansi":
            return str(moment)
        if self.render_mode == "rgb_array":
            from sorrybox.envs._raster import paint

            return paint(moment)
        if self.render_mode == "human":
            print(moment, end="\n\n")
        else:
            warnings.warn(f"nothing is rendered without a render_mode: one of {RENDER_MODES}", stacklevel=2)
        return None

    def close(self) -> None:
        """There is no window or file to release."""

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise RuntimeError("call reset() first")
        return self._begun

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _new_observation_space(self) -> spaces.Dict:
        high = self.encoding.high
        return spaces.Dict(
            observation=spaces.Box(np.zeros_like(high), high, dtype=np.int8),
            action_mask=spaces.Box(0, 1, (self.encoding.actions,), np.int8),
        )

    def __copy__(self) -> Self:
        # A shallow copy would share its game with the original.
        return deepcopy(self)
