"""People's text: read leniently, shown safely."""

import reprlib
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from sorrybox.support.messages import Message, message

# Control codes, line breaks and lone surrogates; and the marks that reverse the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def plain(text: str) -> str:
    """Lower case, with single spaces, ordinary hyphens and no invisible marks."""
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    return "" if category == "Cf" else character


def printable(text: str) -> str:
    """`text` with everything that a terminal would obey spelled out instead."""
    return "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _REORDERING
        else character
        for character in text
    )


def quoted(value: object) -> str:
    """A value for an error message: short, and with no control codes."""
    return _BRIEF.repr(value)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def suggestion(word: str, known: Iterable[str]) -> Message:
    """What to say after naming an unknown word."""
    known = list(known)
    if nearest := get_close_matches(word[:60], known, n=1, cutoff=0.5):
        return message("input.did_you_mean", nearest=repr(nearest[0]))
    return message("input.expected", known=known)
