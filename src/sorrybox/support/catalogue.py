"""Words for messages, from locales/LANGUAGE/*.json. docs/languages.md describes the format."""

import json
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from sorrybox.support.messages import Message

ENGLISH = "en"

_SHIPPED = Path(__file__).parents[1] / "locales"
_PLACEHOLDER = re.compile(r"\{\{(.+?)\}\}")
_NOT_FOR_THE_PAGE = ("terminal", "sheet")
_JOINTS = ("and", "or", "commas", "sentences")
_PLURAL_FORMS = ("zero", "one", "two", "few", "many")
_LAST_WORD = re.compile(r"(?<!\S)(\S+) $")
_UNBREAKABLE_SPACE = re.compile(r" (?=[!?:;»%])|(?<=«) ")


class Catalogue:
    """One language's phrases."""

    def __init__(self, phrases: dict[str, str]) -> None:
        self.phrases = phrases
        self._elides = any(key.startswith("elide.") for key in phrases)

    def say(self, message: Message, names: Sequence[str] = ()) -> str:
        """A message in words. `names` are the players', by seat."""
        key, facts = message["key"], message["facts"]
        if "count" in facts and key not in self.phrases:
            key = self._plural(key, facts["count"])
        said = ""
        for text, fact, formats in _pieces(self.phrases[key]):
            value = facts[fact] if fact else ""
            for name in formats:
                value = self._format(value, name, names)
            words = self._text(value, names)
            if said.endswith("!"):  # as in SORRY!, which takes no full stop after it
                text = text.removeprefix(".")
            said += self._elided(text, words) + words
        return said

    def _plural(self, key: str, count: float) -> str:
        for form in _PLURAL_FORMS:
            counts = self.phrases.get(f"plural.{form}")
            if counts and f"{key}_{form}" in self.phrases and re.fullmatch(counts, _digits(count)):
                return f"{key}_{form}"
        return f"{key}_other"

    def _elided(self, text: str, following: str) -> str:
        """A text whose last word is fitted to what follows: French "de " becomes "d'" before "Ada"."""
        last = self._elides and _LAST_WORD.search(text)
        starts = last and self.phrases.get(f"elide_before.{last[1]}")
        if last and starts and re.match(starts, following, re.IGNORECASE):
            return text[: last.start()] + self.phrases[f"elide.{last[1]}"]
        return text

    def _number(self, value: float) -> str:
        grouped = abs(value) >= int(self.phrases["numeral.grouped_from"])
        marks = {",": self.phrases["numeral.group"] if grouped else "", ".": self.phrases["numeral.point"]}
        return f"{value:,}".translate(str.maketrans(marks))

    def _text(self, value: Any, names: Sequence[str]) -> str:
        return self.say(value, names) if isinstance(value, dict) else str(value)  # type: ignore[arg-type]

    def _format(self, value: Any, name: str, names: Sequence[str]) -> Any:
        if name in _JOINTS:
            return self._join([self._text(each, names) for each in value], name)
        if isinstance(value, list | tuple):
            return [self._format(each, name, names) for each in value]
        match name:
            case "number":
                return self._number(value)
            case "percent":
                return f"{value:.0%}"[:-1] + self.phrases["numeral.percent"]
            case "player":
                return names[value]
            case "capital":
                text = self._text(value, names)
                return text if re.match(r"[a-h]\d", text) else text[:1].upper() + text[1:]
        return self.phrases.get(f"{name}.{value}", value)

    def _join(self, words: list[str], joint: str) -> str:
        if joint == "sentences":
            return " ".join(words)
        if joint == "commas" or len(words) < 2:
            return ", ".join(words)
        return self.say({"key": f"list.{joint}", "facts": {"first": words[:-1], "last": words[-1]}})


def _digits(count: float) -> str:
    return str(abs(count)).removesuffix(".0")


@cache
def _pieces(phrase: str) -> list[tuple[str, str, list[str]]]:
    """Each run of text, with the fact after it and that fact's formats."""
    parts = [*_PLACEHOLDER.split(phrase), ""]
    placeholders = ([word.strip() for word in part.split(",")] for part in parts[1::2])
    return [(text, fact, formats) for text, (fact, *formats) in zip(parts[::2], placeholders, strict=True)]


def _folders() -> dict[str, Path]:
    """SORRYBOX_LOCALES names a folder of more languages, for trying a translation out."""
    roots = [_SHIPPED, *map(Path, filter(None, [os.environ.get("SORRYBOX_LOCALES")]))]
    return {folder.name: folder for root in reversed(roots) for folder in root.glob("*") if folder.is_dir()}


def languages() -> list[str]:
    return sorted(_folders())


def read_phrases(language: str, leave_out: tuple[str, ...] = ()) -> dict[str, str]:
    """A language's files as one, but for those whose names start so. English fills any gap."""
    folders, phrases = _folders(), dict[str, str]()
    for folder in dict.fromkeys([folders[ENGLISH], folders.get(language, folders[ENGLISH])]):
        for file in sorted(folder.glob("*.json")):
            if not file.stem.startswith(leave_out):
                phrases |= json.loads(file.read_bytes())
    return {key: _UNBREAKABLE_SPACE.sub("\N{NO-BREAK SPACE}", phrase) for key, phrase in phrases.items()}


def page_file(name: str) -> dict[str, str]:
    """What the page fetches: a language's phrases, or as "index" each language's name for itself."""
    if name == "index":
        return {language: _own_name(folder) for language, folder in sorted(_folders().items())}
    return read_phrases(name, leave_out=_NOT_FOR_THE_PAGE)


def _own_name(folder: Path) -> str:
    grammar = folder / "grammar.json"
    phrases: dict[str, str] = json.loads(grammar.read_bytes()) if grammar.is_file() else {}
    return phrases.get("language.own_name", folder.name)


@cache
def _loaded(language: str) -> Catalogue:
    return Catalogue(read_phrases(language))


def catalogue(language: str) -> Catalogue:
    """English, if there is no such language."""
    return _loaded(language if language in _folders() else ENGLISH)


def english(message: Message, names: Sequence[str] = ()) -> str:
    return _loaded(ENGLISH).say(message, names)
