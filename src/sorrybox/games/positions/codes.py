"""A state as one line of text: the game's name, a version, a hyphen, the packed numbers and a checksum."""

import re
import zlib
from typing import Any

from sorrybox.games.base import Game, State
from sorrybox.games.positions import shakin, ubuild, ubuild_code
from sorrybox.games.positions.digits import ALPHABET, Reader, Writer, spelled, unspelled
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import plain, quoted

VERSION = 1

_CHECKSUM = 5  # characters
_LONGEST = 2000  # more than the fullest maze needs

_FORMATS: dict[str, Any] = {"shakin": shakin, "ubuild": ubuild_code}
_ARRANGERS: dict[str, Any] = {"shakin": shakin.arrange, "ubuild": ubuild.arrange}
_CODE = re.compile(rf"(?P<game>{'|'.join(_FORMATS)})(?P<version>[1-9][0-9]{{0,3}})-(?P<rest>.*)")


def write(state: State) -> str:
    writer = Writer()
    _FORMATS[state.game.name].write(state, writer)
    return seal(state.game.name, writer.packed)


def read(code: object) -> State:
    # `plain` makes nothing of a space, a line break or an invisible mark.
    text = "".join(filter(plain, code)) if isinstance(code, str) else ""
    if not (found := _CODE.fullmatch(text)):
        raise InputError(message("position.not_a_code", value=quoted(code)))
    if int(found["version"]) > VERSION:
        raise InputError(message("position.newer_code", version=found["version"], newest=VERSION))
    if len(text) > _LONGEST or not set(found["rest"]) <= set(ALPHABET):
        raise InputError(message("position.damaged_code"))
    packed = unseal(text)
    if seal(found["game"], packed) != text:
        raise InputError(message("position.damaged_code"))
    state: State = _FORMATS[found["game"]].read(Reader(packed))
    # Each state has one code, so digits that were left unread, or that say nothing, are damage too.
    if write(state) != text:
        raise InputError(message("position.damaged_code"))
    return state


def arrange(game: Game, view: object, player: object) -> State:
    state: State = _ARRANGERS[game.name](game, view, player)
    if state.winner is not None:
        raise InputError(message("position.already_won", color=game.colors[state.winner]))
    return state


def seal(game: str, packed: int) -> str:
    text = f"{game}{VERSION}-{spelled(packed)}"
    return text + spelled(zlib.crc32(text.encode())).ljust(_CHECKSUM, "0")[:_CHECKSUM]


def unseal(code: str) -> int:
    return unspelled(code.partition("-")[2][:-_CHECKSUM])
