"""Bots: each is an object with one method, `choose`."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from sorrybox.support.checks import choice

if TYPE_CHECKING:
    from sorrybox.games.base import State
    from sorrybox.support.streams import Stream

# Each bot's module, which has `make(name, stream)`. Loaded on first use, as each imports Numba.
_MODULES = {"random": "simple", "easy": "simple", "normal": "simple", "expert": "expert.player"}
NAMES = tuple(_MODULES)


class Bot(Protocol):
    def choose(self, state: "State") -> str:
        """One of `state.legal_actions()`."""


def bot(name: str, seed: int | None = None) -> Bot:
    """The bot of that name. With a seed, it makes the same choices every time."""
    from sorrybox.support.streams import new_stream

    return bot_on_stream(name, new_stream(seed))


def bot_on_stream(name: str, stream: "Stream") -> Bot:
    name = choice(name, "bot", NAMES)
    made: Bot = import_module(f"sorrybox.bots.{_MODULES[name]}").make(name, stream)
    return made
