"""Checks on values from files, requests and callers. Each error names the place and the cause."""

import re
from collections.abc import Collection, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from sorrybox.support.errors import Place, mistake
from sorrybox.support.text import LONGEST, plain, quoted, suggestion


def whole_number(value: object, place: Place, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise mistake(place, "input.whole_number", least=least, most=most, value=quoted(value))
    return int(value)


def probability(value: object, place: Place) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= 1:
        raise mistake(place, "input.probability", value=quoted(value))
    return float(value)


def switch(value: object, place: Place) -> bool:
    if not isinstance(value, bool):
        raise mistake(place, "input.switch", value=quoted(value))
    return value


def string(value: object, place: Place, most: int = LONGEST) -> str:
    if not isinstance(value, str):
        raise mistake(place, "input.string", value=quoted(value))
    if len(value) > most:
        raise mistake(place, "input.too_long", most=most)
    if re.search(r"[\ud800-\udfff]", value):
        raise mistake(place, "input.unicode", value=quoted(value))
    return value


def choice(value: object, place: Place, known: Collection[str]) -> str:
    word = plain(string(value, place))
    if word not in known:
        raise mistake(place, "input.unknown", value=quoted(value), suggestion=suggestion(word, known))
    return word


def sequence(value: object, place: Place, least: int = 0, most: int | None = None) -> Sequence[Any]:
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise mistake(place, "input.list", value=quoted(value))
    if most is not None and not least <= len(value) <= most:
        raise mistake(place, "input.entries", least=least, most=most, given=len(value))
    return value


def key_of(written: object) -> str:
    """A key's proper spelling."""
    return plain(str(written)).replace("-", "_").replace(" ", "_")


def table(
    value: object, place: Place, known: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """The entries of `value` under their proper spellings. `place` is empty at the top of a file."""
    if not isinstance(value, Mapping):
        raise mistake(place, "input.table", value=quoted(value))
    entries = {}
    for written, entry in value.items():
        key = key_of(written)
        if key not in known:
            raise mistake(
                place, "input.unknown_key", value=quoted(written), suggestion=suggestion(key, known)
            )
        if key in entries:
            raise mistake(place, "input.key_twice", name=key)
        entries[key] = entry
    for key in required:
        if key not in entries:
            raise mistake(place, "input.key_missing", name=key)
    return entries


def known_format(document: object, newest: int) -> None:
    """Checked before anything else, because a newer format may have keys that this one lacks."""
    version = document.get("format", newest) if isinstance(document, Mapping) else newest
    if type(version) is int and version > newest:
        raise mistake("", "input.newer_format", value=quoted(version), newest=newest)
    whole_number(version, "format", 1, newest)
