"""U-Build actions as text: `roll 4 wall`, `move red large c2`, `wall a2-a3 e5-f5`, `claw green home`."""

import re
from contextlib import suppress
from functools import cache, lru_cache

from sorrybox.games.base import Action
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import NotationError
from sorrybox.games.ubuild import layout
from sorrybox.games.ubuild.layout import PAWNS, RED_FACES, decode, encode
from sorrybox.games.ubuild.squares import read_slot, read_square, slot_name, square_name
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import plain, quoted

_WORDS = {"end": layout.END, "held": layout.HELD, "dropped": layout.DROPPED}
_SPACES = {"home": layout.HOME, "sorry": layout.SORRY}
_SPACE_NAMES = {space: name for name, space in _SPACES.items()}
_EXAMPLES = {
    "roll": "roll 4 wall",
    "move": "move red large c2",
    "wall": "wall a2-a3 e5-f5",
    "claw": "claw green home",
}

_COLOR, _RED = f"({'|'.join(COLORS)})", f"(?P<red>{'|'.join(RED_FACES)})(?:walls)?"
_SLOT = r"([a-h][1-8]-*[a-h][1-8])"
_ROLLS = [re.compile(rf"roll(?P<pips>[0-9]{{1,2}}){_RED}"), re.compile(rf"roll{_RED}(?P<pips>[0-9]{{1,2}})")]
_MOVE = re.compile(rf"move{_COLOR}({'|'.join(PAWNS)})(home|sorry|[a-h][1-8])!?")
_WALL = re.compile(rf"wall{_SLOT}{_SLOT}")
_CLAW = re.compile(rf"claw{_COLOR}(home|sorry)!?")
# As in "move the red large pawn to c2" and "end turn".
_FILLER = re.compile(r"\b(?:to|from|and|the|pawn|turn)\b|->|\u2192")
_LONGEST_REMEMBERED = 32


class UBuildAction(Action):
    pass


@cache
def space_name(space: int) -> str:
    return _SPACE_NAMES.get(space) or square_name(space)


@lru_cache(maxsize=1 << 15)
def spell(code: int) -> Action:
    code = int(code)
    kind, first, second, third = decode(code)
    if kind == layout.ROLL:
        text = f"roll {first} {RED_FACES[second]}"
    elif kind == layout.MOVE:
        text = f"move {COLORS[first]} {PAWNS[second]} {space_name(third)}"
    elif kind == layout.WALL:
        text = f"wall {slot_name(first)} {slot_name(second)}"
    elif kind == layout.CLAW:
        text = f"claw {COLORS[first]} {space_name(second)}"
    else:
        text = next(word for word, meaning in _WORDS.items() if meaning == kind)
    return UBuildAction(text, code)


@lru_cache(maxsize=1 << 15)
def wall_move(source: int, target: int) -> Action:
    return spell(encode(layout.WALL, source, target, 0))


def parse(notation: str) -> Action:
    return (_parse_short if len(notation) <= _LONGEST_REMEMBERED else _parse)(notation)


@lru_cache(maxsize=1 << 15)
def _parse_short(notation: str) -> Action:
    return _parse(notation)


def _parse(notation: str) -> Action:
    words = " ".join(_FILLER.sub(" ", plain(notation)).split())
    # Spaces mean nothing, except between digits: "roll 1 2" is not a twelve.
    text = re.sub(r"(?<![0-9]) | (?![0-9])", "", words)
    if text in _WORDS:
        return spell(_WORDS[text])
    if found := _ROLLS[0].fullmatch(text) or _ROLLS[1].fullmatch(text):
        return spell(encode(layout.ROLL, int(found["pips"]), RED_FACES.index(found["red"]), 0))
    if found := _MOVE.fullmatch(text):
        space = _SPACES.get(found[3]) or read_square(found[3])
        return spell(encode(layout.MOVE, COLORS.index(found[1]), PAWNS.index(found[2]), space))
    if found := _CLAW.fullmatch(text):
        return spell(encode(layout.CLAW, COLORS.index(found[1]), _SPACES[found[2]], 0))
    if found := _WALL.fullmatch(text):
        try:
            return wall_move(read_slot(found[1]), read_slot(found[2]))
        except InputError as cause:
            raise NotationError(cause.message) from None
    if text[:4] in _EXAMPLES:
        raise NotationError(message("notation.example", value=quoted(notation), example=_EXAMPLES[text[:4]]))
    raise NotationError(message("notation.ubuild", value=quoted(notation)))


def parse_start(words: list[str]) -> int | None:
    """The code of an action that names only its piece, such as `move red small1`, if that is what this is."""
    match words:
        case ["move", color, pawn] if color in COLORS and pawn in PAWNS:
            return encode(layout.MOVE, COLORS.index(color), PAWNS.index(pawn), 0)
        case ["claw", color] if color in COLORS:
            return encode(layout.CLAW, COLORS.index(color), 0, 0)
        case ["wall", slot]:
            with suppress(InputError):
                return encode(layout.WALL, read_slot(slot), 0, 0)
    return None
