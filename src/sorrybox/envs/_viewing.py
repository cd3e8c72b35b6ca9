"""What the PettingZoo and Gymnasium environments share: their spaces, rendering, records and copying."""

import warnings
from copy import deepcopy
from typing import Any, Self

import numpy as np

from sorrybox.envs._episode import Episode, Moment, turn_cap
from sorrybox.envs._shaping import Shaping
from sorrybox.envs._starts import read_start
from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Game, State
from sorrybox.games.registry import GAMES
from sorrybox.records.record import Record
from sorrybox.support.checks import choice
from sorrybox.support.extras import needing

with needing("pettingzoo"):
    from gymnasium import spaces

RENDER_MODES = ["ansi", "rgb_array", "human"]


def game_of(game: Game | str, options: dict[str, Any]) -> Game:
    """A registered id gives the game by its name."""
    if isinstance(game, str):
        return GAMES[game](**options)
    if options:
        raise TypeError(
            f"unexpected keyword argument {next(iter(options))!r}; the game holds its own options"
        )
    return game


def read_render_mode(mode: object) -> str | None:
    return None if mode is None else choice(mode, "render_mode", RENDER_MODES)


def rendered(moment: Moment, mode: str | None) -> Any:
    if mode == "ansi":
        return str(moment)
    if mode == "rgb_array":
        from sorrybox.envs._raster import paint

        return paint(moment)
    if mode == "human":
        print(moment, end="\n\n")
    else:
        warnings.warn(f"nothing is rendered without a render_mode: one of {RENDER_MODES}", stacklevel=3)
    return None


def observation_space(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(np.zeros_like(encoding.high), encoding.high, dtype=np.int8),
        action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
    )


class OneGame:
    """An environment that shows one game at a time."""

    _shaping = Shaping()  # for what the first release pickled

    def __init__(self, game: Game, max_turns: int, render_mode: str | None, shaping: Shaping) -> None:
        self.encoding, self._shaping = Encoding(game), shaping
        self.game, self.max_turns = game, turn_cap(max_turns)
        self.render_mode = read_render_mode(render_mode)
        self._begun: Episode | None = None

    @property
    def game_state(self) -> State:
        """The game as it stands, for a bot or `win_chances`. A lifted wall is still in its slot there."""
        return self._episode.moment.state

    @property
    def lifted(self) -> int | None:
        """The id of the lift whose wall is in hand, if any."""
        return self._episode.moment.lifted

    def record(self) -> Record:
        """The game so far, to save for `sorrybox replay` or `sorrybox review`."""
        return Record(self.game, self._episode.actions, start=self._episode.start)

    def render(self) -> Any:
        return rendered(self._episode.moment, self.render_mode)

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

    def _start(self, options: dict[str, Any]) -> State | None:
        return read_start([self.game], options["position"]) if "position" in options else None

    def __copy__(self) -> Self:
        # A shallow copy would share its game with the original.
        return deepcopy(self)
