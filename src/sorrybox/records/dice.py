"""Dice that anyone can check: every chance outcome follows from a secret seed and its number in the game."""

import hashlib
import hmac
import re
import secrets
from itertools import count

from sorrybox.games.base import Action, State
from sorrybox.games.checks import string
from sorrybox.games.text import plain, quoted


def new_seed() -> str:
    return secrets.token_hex(32)


def read_seed(value: object) -> str:
    seed = plain(string(value, "dice_seed"))
    if not re.fullmatch(r"[0-9a-f]{64}", seed):
        raise ValueError(f"dice_seed: expected 64 hexadecimal digits, not {quoted(value)}")
    return seed


def commitment(seed: str) -> str:
    """Shown from the start, it binds the table to its seed without giving the seed away."""
    return hashlib.sha256(seed.encode()).hexdigest()


def throw(seed: str, number: int, state: State) -> Action:
    """Chance outcome `number` of a game, counting from 0. docs/files.md gives the same steps in words."""
    dice = count()

    def pick(faces: int) -> int:
        digest = hmac.digest(seed.encode(), f"{number}:{next(dice)}".encode(), "sha256")
        return int.from_bytes(digest, "big") % faces

    return state.throw(pick)
