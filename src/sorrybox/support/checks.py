"""Checks on values from files, requests and callers. Each error names the place and the cause."""

from collections.abc import Collection, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from sorrybox.support.text import plain, quoted, suggestion


def whole_number(value: object, place: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{place}: expected a whole number from {least} to {most}, not {quoted(value)}")
    return int(value)


def probability(value: object, place: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= 1:
        raise ValueError(f"{place}: expected a number from 0 to 1, not {quoted(value)}")
    return float(value)


def switch(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{place}: expected true or false, not {quoted(value)}")
    return value


def string(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{place}: expected text in quotes, not {quoted(value)}")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise ValueError(f"{place}: {quoted(value)} is not valid Unicode")
    return value


def choice(value: object, place: str, known: Collection[str]) -> str:
    word = plain(string(value, place))
    if word not in known:
        raise ValueError(f"{place}: {quoted(value)} is unknown; {suggestion(word, known)}")
    return word


def sequence(value: object, place: str, least: int = 0, most: int | None = None) -> Sequence[Any]:
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise ValueError(f"{place}: expected a list, not {quoted(value)}")
    if most is not None and not least <= len(value) <= most:
        raise ValueError(f"{place}: expected {least} to {most} entries, not {len(value)}")
    return value


def table(
    value: object, place: str, known: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """The entries of `value` under their proper spellings. `place` is empty at the top of a file."""
    at = f"{place}: " if place else ""
    if not isinstance(value, Mapping):
        raise ValueError(f"{at}expected a table of keys and values, not {quoted(value)}")
    entries = {}
    for written, entry in value.items():
        key = plain(str(written)).replace("-", "_").replace(" ", "_")
        if key not in known:
            raise ValueError(f"{at}unknown key {quoted(written)}; {suggestion(key, known)}")
        if key in entries:
            raise ValueError(f"{at}the key {key!r} is given twice")
        entries[key] = entry
    for key in required:
        if key not in entries:
            raise ValueError(f"{at}the key {key!r} is missing")
    return entries


def known_format(document: object, newest: int) -> None:
    """Checked before anything else, because a newer format may have keys that this one lacks."""
    version = document.get("format", newest) if isinstance(document, Mapping) else newest
    if type(version) is int and version > newest:
        raise ValueError(f"format {quoted(version)} needs a newer Sorrybox; this one reads up to {newest}")
    whole_number(version, "format", 1, newest)
