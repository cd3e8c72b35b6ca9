"""One game as an environment plays it: in action ids, up to a cap on turns."""

from dataclasses import dataclass
from operator import index
from typing import Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Action, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.support.checks import whole_number
from sorrybox.support.streams import STREAM
from sorrybox.tournaments.playouts import STREAMS, branch_streams

# OpenSpiel counts a game's steps in 32 bits.
_HIGHEST_CAP = 10**8


def turn_cap(max_turns: object) -> int:
    return whole_number(max_turns, "max_turns", 1, _HIGHEST_CAP)


def payoffs(players: int, winner: int | None) -> list[float]:
    """The winner gets 1, and the others share -1. Without a winner, nobody gets anything."""
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(players)]


@dataclass(frozen=True, slots=True)
class Moment:
    """A state, and what an environment adds to it: the turns left to begin, and the id of a lift."""

    encoding: Encoding
    state: State
    turns_left: int
    lifted: int | None = None

    @property
    def is_capped(self) -> bool:
        return not self.turns_left and self.state.phase == Phase.ROLL

    @property
    def is_done(self) -> bool:
        return self.state.is_over or self.is_capped

    def observe(self, seat: int) -> NDArray[np.int8]:
        return self.encoding.observe(self.state, seat, self.lifted)

    def mask(self, seat: int) -> NDArray[np.int8]:
        if seat != self.state.player or self.is_capped:
            return np.zeros(self.encoding.actions, np.int8)
        return self.encoding.mask(self.state, self.lifted)

    def read(self, action: SupportsIndex) -> Action | None:
        """The engine's action for a legal id, or None for a lift or a roll."""
        if self.is_done:
            raise IllegalActionError("the game is over", "game_over")
        return self.encoding._read(self.state, action, self.lifted)

    def after(self, action: Action, known_legal: bool = False) -> "Moment":
        state = self.encoding._apply(self.state, action) if known_legal else self.state.apply(action)
        begun = self.state.is_chance and self.state.phase == Phase.ROLL
        return Moment(self.encoding, state, self.turns_left - begun)

    def after_lift(self, action: SupportsIndex) -> "Moment":
        return Moment(self.encoding, self.state, self.turns_left, index(action))

    def remark(self) -> str:
        """What a drawing of the state alone leaves out."""
        if self.lifted is not None and self.state.player is not None:
            return f"In hand: the wall from {self.encoding.name(self.state.player, self.lifted).split()[1]}"
        return "Stopped at the cap on turns" if self.is_capped else ""

    def __str__(self) -> str:
        return f"{self.state}\n{self.remark()}".rstrip()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Episode:
    """Game `number` of a run, with the dice that `sorrybox simulate` would throw in it."""

    start: State | None = None  # also for what the first release pickled

    def __init__(
        self, encoding: Encoding, max_turns: int, key: np.uint64, number: int, start: State | None = None
    ) -> None:
        self.start = start
        self.streams = np.zeros(STREAMS, STREAM)
        branch_streams(self.streams, key, number, encoding.game.players)
        self.moment = Moment(encoding, start or encoding.game.start(), max_turns)
        self.actions: list[Action] = []
        self._settle()

    def step(self, action: SupportsIndex) -> None:
        """Play an id. An illegal one raises IllegalActionError and changes nothing."""
        if choice := self.moment.read(action):
            self.play(choice, known_legal=True)
        elif self.moment.state.is_chance:
            self.throw()
        else:
            self.moment = self.moment.after_lift(action)

    def play(self, action: Action, known_legal: bool = False) -> None:
        self.moment = self.moment.after(action, known_legal)
        self.actions.append(action)
        self._settle()

    def throw(self) -> None:
        self.play(self.moment.encoding._draw(self.moment.state, self.streams), known_legal=True)

    def _settle(self) -> None:
        moment = self.moment
        if moment.state.is_chance and not moment.encoding._agent_rolls and not moment.is_capped:
            self.throw()
