"""The one reader of records' and mazes' files, as people save and type them, and their one writer."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import accumulate, islice
from typing import Any, Literal, TypeAlias

import tomli_w

from sorrybox.support.checks import key_of
from sorrybox.support.decoding import decode
from sorrybox.support.errors import InputError
from sorrybox.support.files import MAX_BYTES
from sorrybox.support.messages import Message, message
from sorrybox.support.text import LONGEST, is_obeyed, plain, printable, quoted
from sorrybox.support.toml_text import outline, repair

Kind: TypeAlias = Literal["record", "maze"]

MAX_NESTING = 16

# The keys that every file of a kind has, once each. A record may hold a maze, so it comes first.
_SIGNS: dict[Kind, tuple[str, str]] = {"record": ("game", "turns"), "maze": ("size", "sorry")}
_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*){{{MAX_NESTING}}}")
_LONG_WORD = re.compile(rf"\w(?<!\w\w)\w{{{LONGEST}}}")  # Beginning with a class, it is sought faster.
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Document:
    """`text` is valid TOML, with the lines and comments of the file."""

    keys: dict[str, Any]
    text: str
    warnings: list[Message]

    def line_of(self, key: str, string: int = 0) -> int:
        """The line of a key, or of the string of that number after it. 0 if it can't be told."""
        bare = outline(self.text)
        if not (found := next(_settings(key, bare), None)):
            return 0
        places = [found, *islice(re.compile('"').finditer(bare, found.end()), string)]
        return _line_at(places[-1])

    def refuse_notes(self, known: Collection[str]) -> None:
        """A key that is like none of ours, such as `date`, was meant as a note and is no misspelling."""
        written = next((key for key in self.keys if key_of(key) not in known), None)
        if written is None or get_close_matches(key_of(written[:60]), known, cutoff=0.7):
            return
        if line := self.line_of(written[:60]):
            raise InputError(message("file.note_as_key", value=quoted(written), line=line, known=list(known)))


def read_document(content: bytes | str, kind: Kind) -> Document:
    if len(content) > MAX_BYTES:
        raise InputError(message("file.too_large"))
    text, warnings = (content, []) if isinstance(content, str) else decode(content)
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError(message("file.empty"))
    try:
        return Document(_parse(text, kind), text, warnings)
    except tomllib.TOMLDecodeError:
        # Only now, so that a valid file is always read exactly as TOML defines it.
        repaired = repair(text)
    try:
        return Document(_parse(repaired, kind), repaired, warnings)
    except tomllib.TOMLDecodeError as cause:
        raise InputError(_not_toml(str(cause), text)) from cause


def dump_toml(keys: Mapping[str, Any]) -> str:
    """Safe to print: whatever a terminal would obey is written as an escape."""
    text = tomli_w.dumps(keys, indent=2)
    obeyed = filter(is_obeyed, set(text) - {"\n"})
    return text.translate({ord(character): f"\\u{ord(character):04x}" for character in obeyed})


def hoisted(keys: Mapping[str, Any], top: Collection[str]) -> dict[str, Any]:
    """With each of the `top` keys taken out of the table that TOML puts it in if it is typed too far down."""
    found: dict[str, Any] = {}

    def without_them(entries: Mapping[str, Any]) -> dict[str, Any]:
        kept = {}
        for written, value in entries.items():
            if (key := key_of(written)) not in top:
                kept[written] = without_them(value) if isinstance(value, dict) else value
            elif key in found:
                raise InputError(message("input.key_twice", name=key))
            else:
                found[key] = value
        return kept

    return without_them(keys) | found


def unquoted(keys: Mapping[str, Any], among: Collection[str]) -> dict[str, Any]:
    """With the numbers and switches of some keys taken out of their quotes."""
    return {key: _unquoted(value) if key_of(key) in among else value for key, value in keys.items()}


def _unquoted(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unquoted, value))
    if not isinstance(value, str) or len(value) > 30:
        return value
    if number := re.fullmatch(
        r"[0-9]+|([0-9]*\.[0-9]+|0,[0-9]+|[0-9](?:\.[0-9]+)?e-[0-9]+)", word := plain(value)
    ):
        return float(word.replace(",", ".")) if number[1] else int(word)
    return _SWITCHES.get(word, value)


def _parse(text: str, kind: Kind) -> dict[str, Any]:
    """Measured first, because a long dotted key or a long number takes quadratic time."""
    bare = outline(text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.sub(r"[^\[\]{}]+", "", bare))
    too_deep = InputError(message("file.too_deep", most=MAX_NESTING))
    if any(depth > MAX_NESTING for depth in depths) or _DOTTED_KEY.search(bare):
        raise too_deep
    if word := _LONG_WORD.search(bare):
        raise InputError(message("file.long_word", line=_line_at(word), most=LONGEST))
    _require_one(kind, bare)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None


def _require_one(kind: Kind, bare: str) -> None:
    if re.match(r'\s*\{\s*"\s*:', bare):
        raise InputError(message("file.is.json"))
    for found, signs in _SIGNS.items():
        one, other = (list(islice(_settings(key, bare), 2)) for key in signs)
        if one and other:
            if found != kind:
                raise InputError(message(f"file.is.{found}"))
            if one[1:] and other[1:]:
                line = min(_line_at(one[1]), _line_at(other[1]))
                raise InputError(message(f"file.two.{kind}", line=line))
            return


def _settings(key: str, bare: str) -> Iterator[re.Match[str]]:
    """The lines that give a key its value."""
    return re.finditer(rf"(?im)^[ \t\ufeff]*{re.escape(key)}[ \t]*=", bare)


def _line_at(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _not_toml(complaint: str, text: str) -> Message:
    """Before Python 3.14, tomllib gives the line's number only in its complaint."""
    cause = printable(complaint[-200:])
    if not (at := re.search(r"\(at line (\d+), column \d+\)$", cause)):
        return _advised(message("file.not_toml", cause=cause), message("file.advice.cut_off"))
    line = text.split("\n")[int(at[1]) - 1].strip()
    refusal = message("file.not_toml_line", cause=cause, line=quoted(line))
    if complaint.startswith(("Invalid value", "Unclosed array", "Illegal character '\\n'")):
        return _advised(refusal, message("file.advice.values"))
    if complaint.startswith(("Expected '='", "Invalid statement")):
        return _advised(refusal, message("file.advice.note"))
    return refusal


def _advised(refusal: Message, advice: Message) -> Message:
    return message("input.several", earlier=refusal, later=advice)
