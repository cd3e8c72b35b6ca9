"""Bots: each is an object with one method, `choose`."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from sorrybox.bots.levels import EXPERTS, LADDER
from sorrybox.support.checks import choice

if TYPE_CHECKING:
    from sorrybox.games.base import State
    from sorrybox.support.streams import Stream

NAMES = ("random", "easy", "normal", "expert", *LADDER)


class Bot(Protocol):
    def choose(self, state: "State") -> str:
        """One of `state.legal_actions()`."""


def bot(name: str, seed: int | None = None) -> Bot:
    """The bot of that name. With a seed, it makes the same choices every time."""
    from sorrybox.support.streams import new_stream

    return bot_on_stream(name, new_stream(seed))


def bot_on_stream(name: str, stream: "Stream") -> Bot:
    name = choice(name, "bot", NAMES)
    # Loaded on first use, as each imports Numba.
    module = import_module("sorrybox.bots.expert.player" if name in EXPERTS else "sorrybox.bots.simple")
    made: Bot = module.make(name, stream)
    return made
