"""The bots that run in a kernel, for Python callers."""

import inspect
from dataclasses import dataclass, field

from sorrybox.bots import shakin, ubuild
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import Action, State
from sorrybox.games.shakin import notation as shakin_notation
from sorrybox.games.ubuild import notation as ubuild_notation
from sorrybox.support.streams import Stream

# Left uncompiled here, so that a first game compiles only the kernels that its bots come to use.
_ubuild_choose = inspect.unwrap(ubuild.choose)


def _choose_in_shakin(level: int, state: State, stream: Stream) -> Action:
    return shakin_notation.spell(shakin.choose(level, state.game.board, state.position, stream))


def _choose_in_ubuild(level: int, state: State, stream: Stream) -> Action:
    return ubuild_notation.spell(_ubuild_choose(level, state.game.board, state.position, stream))


_CHOOSE = {"shakin": _choose_in_shakin, "ubuild": _choose_in_ubuild}


def require_decision(state: State) -> None:
    if state.is_over:
        raise ValueError("the game is over, so there is nothing to choose")
    if state.is_chance:
        raise ValueError("this is a chance step: use `state.sample(rng)`, not a bot")


@dataclass(eq=False)
class SimpleBot:
    name: str
    stream: Stream = field(repr=False)

    def choose(self, state: State) -> Action:
        require_decision(state)
        return _CHOOSE[state.game.name](LEVELS.index(self.name), state, self.stream)


def make(name: str, stream: Stream) -> SimpleBot:
    return SimpleBot(name, stream)
