"""Dice that anyone can check: every chance outcome follows from a secret seed and its number in the game."""

import hashlib
import hmac
import random
import re
import secrets
from dataclasses import dataclass, field
from itertools import count

from sorrybox.games.base import Action, State
from sorrybox.support.checks import string
from sorrybox.support.errors import mistake
from sorrybox.support.text import plain, quoted


def new_seed() -> str:
    return secrets.token_hex(32)


def read_seed(value: object) -> str:
    seed = plain(string(value, "dice_seed"))
    if not re.fullmatch(r"[0-9a-f]{64}", seed):
        raise mistake("dice_seed", "record.dice_seed", value=quoted(value))
    return seed


def commitment(seed: str) -> str:
    """Shown from the start, it binds the table to its seed without giving the seed away."""
    return hashlib.sha256(seed.encode()).hexdigest()


def throw(seed: str, number: int, state: State) -> Action:
    """Chance outcome `number` of a game, counting from 0. docs/files.md gives the same steps in words."""
    dice = count()

    def pick(faces: int) -> int:
        # Not `hmac.digest`, which lets go of the GIL for an instant: see `_takes_an_array` in kernels.py.
        digest = hmac.new(seed.encode(), f"{number}:{next(dice)}".encode(), "sha256").digest()
        return int.from_bytes(digest, "big") % faces

    return state.throw(pick)


@dataclass(frozen=True)
class Dice:
    """A live game's dice. They aren't `checkable` if its earlier rolls came from elsewhere."""

    seed: str = field(default_factory=new_seed, repr=False)
    checkable: bool = True

    @property
    def commitment(self) -> str | None:
        return commitment(self.seed) if self.checkable else None

    def throw(self, number: int, state: State) -> Action:
        return throw(self.seed, number, state)

    def following(self) -> "Dice":
        """The dice for a rematch."""
        return Dice()


@dataclass(frozen=True)
class RepeatingDice(Dice):
    """Those of `play --seed N`. Whoever chose N can foresee them, so there is nothing to check."""

    checkable: bool = False

    def throw(self, number: int, state: State) -> Action:
        return state.sample(random.Random(f"{self.seed} dice {number}"))

    def following(self) -> Dice:
        return RepeatingDice(str(int(self.seed) + 1))
