"""A file's bytes as text. A guess at the encoding is never silent."""

import codecs
import re
import unicodedata
from functools import cache

from sorrybox.support.errors import InputError
from sorrybox.support.messages import Message, message
from sorrybox.support.text import quoted

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# How the files begin that people take for text.
_OTHER_FILES = {
    "rich_text": re.compile(rb"\{\\rtf"),
    "document": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF-"),
    "archive": re.compile(rb"\x1f\x8b"),
    "picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|<svg"),
    "web_page": re.compile(rb"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE),
}
# Western, Central European and Cyrillic. The first wins a tie.
_CODE_PAGES = ("Windows-1252", "Windows-1250", "Windows-1251")
# Sequences of `_kind` that words seldom hold.
_ODD = re.compile(rb"[aL][S!]|S[aL]|LLL|aC|Ca|\?")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


def decode(content: bytes) -> tuple[str, list[Message]]:
    """The text, and a warning if its encoding had to be guessed."""
    for kind, start in _OTHER_FILES.items():
        if start.match(content.removeprefix(codecs.BOM_UTF8)):
            raise InputError(message(f"file.is.{kind}"))
    try:
        for mark, encoding in _MARKS:
            if content.startswith(mark):
                return content.decode(encoding), []
        if b"\0" in content[:2]:
            encoding = "UTF-16BE" if content[0] == 0 else "UTF-16LE"
            return content.decode(encoding), [message("file.guessed", encoding=encoding)]
        return content.decode(), []
    except UnicodeDecodeError as stray:
        if b"\0" in content.rstrip(b"\0") or b"=" not in content:
            raise InputError(message("file.not_text")) from None
        return _guessed(content, stray.start)


def _guessed(content: bytes, first_stray: int) -> tuple[str, list[Message]]:
    """Whatever is sound UTF-8 stays so, and only the rest is read in the likeliest code page."""
    doubtful = _BEYOND_ASCII.sub(lambda run: b" " if _is_utf8(run[0]) else run[0], content)
    page = min(_CODE_PAGES, key=lambda each: len(_ODD.findall(doubtful.translate(_kinds(each)))))
    strays = {0xDC00 + byte: bytes([byte]).decode(page, "replace") for byte in range(0x80, 0x100)}

    def recoded(run: re.Match[bytes]) -> bytes:
        if _is_utf8(run[0]):
            return run[0].decode(errors="surrogateescape").translate(strays).encode()
        return run[0].decode(page, "replace").encode()

    text = _BEYOND_ASCII.sub(recoded, content).decode()
    line = len(content[: first_stray + 1].splitlines())
    shown = quoted(re.split(r"\r\n?|\n", text)[line - 1].strip())
    return text, [message("file.guessed_line", encoding=page, line=line, text=shown)]


def _is_utf8(run: bytes) -> bool:
    """Mostly, that is: a stray byte may stand right beside a sound letter."""
    return 2 * len(run.decode(errors="ignore").encode()) > len(run)


@cache
def _kinds(page: str) -> bytes:
    return "".join(_kind(bytes([byte]).decode(page, "replace")) for byte in range(0x100)).encode()


def _kind(character: str) -> str:
    """A plain letter, another Latin one, a Cyrillic one, a symbol, an opening mark, nothing, or a gap."""
    if character.isascii():
        return "a" if character.isalpha() else " "
    if character.isalpha():
        return "C" if unicodedata.name(character).startswith("CYRILLIC") else "L"
    if character in "¡¿\ufffd":
        return "?" if character == "\ufffd" else "!"
    return "S" if unicodedata.category(character)[0] in "SN" else " "
