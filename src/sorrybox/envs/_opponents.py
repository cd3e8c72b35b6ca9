"""The bots that an environment is given, and their choices as action ids."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from sorrybox.bots import NAMES, Bot
from sorrybox.envs._episode import Moment
from sorrybox.games.base import Game, State
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.text import counted, quoted

Opponent: TypeAlias = str | Bot | Callable[[State], str]
Opponents: TypeAlias = Opponent | Sequence[Opponent]

ROLL = 0  # the id, where rolling is a step


@dataclass(frozen=True)
class _FunctionBot:
    function: Callable[[State], str]

    def choose(self, state: State) -> str:
        return self.function(state)


def read_bot(given: object, place: str) -> str | Bot:
    """The name of one of ours, or something with `choose`."""
    if isinstance(given, str):
        return choice(given, place, NAMES)
    chooses_itself = isinstance(inspect.getattr_static(given, "choose", None), staticmethod | classmethod)
    if inspect.isclass(given) and not chooses_itself:
        raise ValueError(f"{place}: {given.__name__} is a class; pass a bot, as in {given.__name__}()")
    if hasattr(given, "choose"):
        return given
    if callable(given):
        return _FunctionBot(given)
    raise ValueError(
        f"{place}: expected a name, an object with `choose` or a function of a state, not {quoted(given)}"
    )


def one_a_seat(opponents: Opponents, seats: int) -> list[str | Bot]:
    is_list = isinstance(opponents, Sequence) and not isinstance(opponents, str)
    listed: Sequence[object] = opponents if is_list else [opponents] * seats  # type: ignore[assignment]
    if len(listed) != seats:
        raise ValueError(
            f"opponents: the game has {counted(seats, 'other seat')}, but this lists {len(listed)}"
        )
    return [read_bot(each, "opponents") for each in listed]


def read_seat(seat: object, game: Game) -> int | None:
    return None if seat is None else whole_number(seat, "seat", 0, game.players - 1)


class Adviser:
    """Gives a bot's choices one id at a time."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._plan: tuple[State | None, list[int]] = None, []

    def advise(self, moment: Moment) -> int:
        state = moment.state
        if state.is_chance:
            return ROLL
        if moment.lifted is None or self._plan[0] != state:
            self._plan = state, moment.encoding.ids(state, self.bot.choose(state))
        if moment.lifted is None:
            return self._plan[1][0]
        # If another lifted this wall, the bot's own plan may have no place for it.
        places, planned = moment.encoding.mask(state, moment.lifted), self._plan[1][-1]
        return planned if places[planned] else int(np.argmax(places))
