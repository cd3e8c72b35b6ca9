"""TOML files as people save them, and writing files without ever losing one."""

import codecs
import os
import re
import secrets
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from sorrybox.support.errors import InputError, Place, located, message_of
from sorrybox.support.messages import Message, message
from sorrybox.support.text import plain, printable, quoted

MAX_BYTES = 4 * 1024 * 1024
MAX_NESTING = 16

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_DOUBLE = '"\u201c\u201d\u201e\u201f\u00ab\u00bb'
_SINGLE = "'\u2018\u2019\u201a\u201b"
_AFTER_STRING = r"(?=[^\S\n]*+(?:[,;\]}#=]|$))"

_COMMENT_OR_LONG_STRING = r"""
      \#[^\n]*+
    | \"\"\"(?:[^"\\]++|\\.?|"(?!""))*+(?:"{3,5}|\Z)
    | '''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)
"""
_FLAGS = re.VERBOSE | re.MULTILINE | re.DOTALL

# Comments and strings, as TOML has them.
_STRICT_TEXT = re.compile(
    _COMMENT_OR_LONG_STRING + r"""| "(?:[^"\\\n]++|\\[^\n])*+"? | '[^'\n]*+'? """, _FLAGS
)

# And as people type them. A curly quote closes a string only where a value can end, so a name may hold one.
_TEXT = re.compile(
    rf"""{_COMMENT_OR_LONG_STRING}
    | "(?:[^"\\\n]++|\\[^\n])*+"{_AFTER_STRING}
    | '[^'\n]*+'{_AFTER_STRING}
    | [{_DOUBLE}](?P<double>(?:[^\\\n]|\\[^\n])*?)[{_DOUBLE}]{_AFTER_STRING}
    | [{_SINGLE}](?P<single>[^\n]*?)[{_SINGLE}]{_AFTER_STRING}
    | [{_DOUBLE}{_SINGLE}][^\n]*+
    """,
    _FLAGS,
)
_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")


@contextmanager
def blaming(source: Place, error: type[InputError] = InputError) -> Iterator[None]:
    """Turn whatever is wrong with a file into `error`, with the file's name in front."""
    place = printable(source) if isinstance(source, str) else source
    try:
        yield
    except OSError as cause:
        raise error(located(place, message("file.unreadable", cause=cause.strerror or str(cause)))) from cause
    except ValueError as cause:
        raise error(located(place, message_of(cause))) from cause


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Just enough of a file for `parse_toml` to accept it, or to see that it is too large."""
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def parse_toml(content: bytes | str) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise InputError(message("file.too_large"))
    text = content if isinstance(content, str) else _decode(content)
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError(message("file.empty"))
    try:
        return _parse(text)
    except tomllib.TOMLDecodeError:
        # Only now, so that a valid file is always read exactly as TOML defines it.
        try:
            return _parse(_repair(text))
        except tomllib.TOMLDecodeError as cause:
            raise InputError(_not_toml(str(cause), text)) from cause


def _not_toml(complaint: str, text: str) -> Message:
    """Before Python 3.14, tomllib gives the line's number only in its complaint."""
    cause = printable(complaint)[-200:]
    if at := re.search(r"\(at line (\d+), column \d+\)$", complaint):
        return message(
            "file.not_toml_line", cause=cause, line=quoted(text.split("\n")[int(at[1]) - 1].strip())
        )
    return message("file.not_toml", cause=cause)


def _decode(content: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError(message("file.not_text"))


def _parse(text: str) -> dict[str, Any]:
    """Measured first, because tomllib takes quadratic time over a long dotted key."""
    bare = _STRICT_TEXT.sub("", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.sub(r"[^\[\]{}]+", "", bare))
    too_deep = InputError(message("file.too_deep", most=MAX_NESTING))
    if any(depth > MAX_NESTING for depth in depths) or _DOTTED_KEY.search(bare):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None


def _repair(text: str) -> str:
    """Undo a word processor's work on everything but the insides of strings. Line numbers stay."""
    pieces, done = [], 0
    for found in _TEXT.finditer(text):
        pieces.append(_repair_syntax(text[done : found.start()]))
        inside = found["double"] if found["single"] is None else found["single"].replace("\\", "\\\\")
        if inside is None:
            pieces.append(found[0])
        else:
            pieces.append('"' + re.sub(r'(\\.)|"', lambda mark: mark[1] or '\\"', inside) + '"')
        done = found.end()
    return "".join([*pieces, _repair_syntax(text[done:])])


def _repair_syntax(text: str) -> str:
    unfenced = re.sub(r"```\w*", "", text)  # pasted from a chat or a forum
    return "\n".join(map(plain, unfenced.replace(";", " ").split("\n")))


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """After a crash at any moment, the file holds all of the old text or all of the new."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(f"{printable(str(path))} is not an ordinary file")
    draft = target.with_name(f".sorrybox-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
