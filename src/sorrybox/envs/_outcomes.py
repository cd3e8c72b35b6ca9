"""Chance outcomes as OpenSpiel's ids. An id means the same in every state of a game."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from sorrybox.games.base import Action, Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.shakin import notation as shakin
from sorrybox.games.shakin.game import roll_odds
from sorrybox.games.shakin.rules import DICE_EACH
from sorrybox.games.ubuild import notation as ubuild
from sorrybox.games.ubuild.layout import MAX_PIPS, RED_FACES

_ROLLS = [f"roll {pips} {red}" for pips, red in product(range(1, MAX_PIPS + 1), RED_FACES)]
_UBUILD = list(map(ubuild.parse, [*_ROLLS, "held", "dropped"]))
_UBUILD_IDS = {outcome: number for number, outcome in enumerate(_UBUILD)}


class _Numbering(NamedTuple):
    total: Callable[[Game], int]
    odds: Callable[[State], Sequence[tuple[int, float]]]
    outcome: Callable[[int], Action]


def count(game: Game) -> int:
    return _NUMBERINGS[game.name].total(game)


def odds(state: State) -> list[tuple[int, float]]:
    """Each outcome of a chance step, with its probability, in the order of their ids."""
    return list(_NUMBERINGS[state.game.name].odds(state))


def outcome(game: Game, number: int) -> Action:
    if not 0 <= number < count(game):
        raise IllegalActionError(f"a chance outcome is an id from 0 to {count(game) - 1}, not {number}")
    return _NUMBERINGS[game.name].outcome(number)


def _shakin_outcome(number: int) -> Action:
    dice = 0
    while _first_roll(dice + 1) <= number:
        dice += 1
    return shakin.spell(_rolls(dice)[number - _first_roll(dice)])


def _ubuild_odds(state: State) -> list[tuple[int, float]]:
    return sorted((_UBUILD_IDS[outcome], chance) for outcome, chance in state.chance_outcomes().items())


@lru_cache(maxsize=64)
def _ubuild_rolls(game: Game) -> list[tuple[int, float]]:
    return _ubuild_odds(game.start())


@cache
def _first_roll(dice: int) -> int:
    """Shakin' rolls go by their number of regular dice: this many have fewer than `dice`."""
    faces = len(shakin.LETTERS)
    return comb(dice + faces - 1, faces) * len(shakin.BLUE_FACES)


@cache
def _rolls(dice: int) -> list[int]:
    return sorted(roll_odds(dice))


@cache
def _shakin_odds(dice: int) -> tuple[tuple[int, float], ...]:
    return tuple(enumerate((roll_odds(dice)[roll] for roll in _rolls(dice)), _first_roll(dice)))


_NUMBERINGS = {
    "shakin": _Numbering(
        lambda game: _first_roll(DICE_EACH * game.players + 1),
        lambda state: _shakin_odds(int(state.position.start[state.player])),
        _shakin_outcome,
    ),
    "ubuild": _Numbering(
        lambda game: len(_UBUILD),
        lambda state: _ubuild_rolls(state.game) if state.phase == Phase.ROLL else _ubuild_odds(state),
        _UBUILD.__getitem__,
    ),
}
