"""Shakin' actions as text: `roll RRG.. slide` and `take green`."""

import re
from functools import lru_cache

from sorrybox.games.base import Action
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import NotationError
from sorrybox.games.shakin.rules import BLUE_SHIFT, DICE_EACH, FACE_BITS, TAKE, showing
from sorrybox.support.messages import message
from sorrybox.support.text import plain, quoted

LETTERS = "RBYG."
REGULAR_FACES = (*COLORS, "blank")
BLUE_FACES = ("sorry", "slide", "blank")

_ROLL = re.compile(rf"roll([rbyg.]*)(?:and)?({'|'.join(BLUE_FACES)})!?([rbyg.]*)")
_TAKE = re.compile(rf"take(?:from)?({'|'.join(COLORS)})")


class ShakinAction(Action):
    pass


def faces(roll: int) -> list[int]:
    """Each regular die of a roll."""
    return [face for face in range(len(LETTERS)) for _ in range(showing(roll, face))]


@lru_cache(maxsize=1 << 16)
def spell(code: int) -> Action:
    code = int(code)
    if code & TAKE:
        return ShakinAction(f"take {COLORS[code ^ TAKE]}", code)
    dice = "".join(LETTERS[face] for face in faces(code))
    return ShakinAction(" ".join(filter(None, ["roll", dice, BLUE_FACES[code >> BLUE_SHIFT]])), code)


def parse(notation: str) -> Action:
    text = plain(notation).replace(" ", "")
    if found := _TAKE.fullmatch(text):
        return spell(TAKE | COLORS.index(found[1]))
    if found := _ROLL.fullmatch(text):
        dice = (found[1] + found[3]).upper()
        if len(dice) > DICE_EACH * len(COLORS):
            raise NotationError(message("notation.too_many_dice", value=quoted(notation)))
        regular = sum(1 << FACE_BITS * LETTERS.index(letter) for letter in dice)
        return spell(regular | BLUE_FACES.index(found[2]) << BLUE_SHIFT)
    raise NotationError(message("notation.shakin", value=quoted(notation)))
