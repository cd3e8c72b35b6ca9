"""People's text: read leniently, shown safely."""

import reprlib
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from sorrybox.support.messages import Message, message

# Control codes, line breaks and lone surrogates; and the marks that reverse the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

# Letters and signs that show nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"

# No name, key or action is longer. Normalising takes quadratic time over stacked accents.
LONGEST = 1000

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def plain(text: str) -> str:
    """Lower case, with single spaces, ordinary hyphens and no invisible marks."""
    if not text.isascii() and len(text) <= LONGEST:
        text = unicodedata.normalize("NFKC", text)
        text = text.translate({ord(character): _plain_character(character) for character in set(text)})
    return " ".join(text.lower().split())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    return "" if category == "Cf" else character


def is_obeyed(character: str) -> bool:
    """Whether a terminal would act on a character instead of showing it."""
    return (
        unicodedata.category(character) in _UNPRINTABLE or unicodedata.bidirectional(character) in _REORDERING
    )


def printable(text: str) -> str:
    """`text` with everything that a terminal would obey spelled out instead."""
    return text.translate({ord(each): ascii(each)[1:-1] for each in filter(is_obeyed, set(text))})


def visible(name: str) -> str:
    """A name, or nothing if it has nothing to see."""
    unseen = (each in _FILLERS or unicodedata.category(each) in ("Cf", "Mn", "Zs") for each in name)
    return "" if all(unseen) else name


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
