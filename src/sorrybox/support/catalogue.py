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
_JOINTS = ("and", "or", "commas", "sentences")


class Catalogue:
    """One language's phrases."""

    def __init__(self, phrases: dict[str, str]) -> None:
        self.phrases = phrases

    def say(self, message: Message, names: Sequence[str] = ()) -> str:
        """A message in words. `names` are the players', by seat."""
        key, facts = message["key"], message["facts"]
        if "count" in facts and key not in self.phrases:
            key += "_one" if facts["count"] == 1 else "_other"
        said = ""
        for text, fact, formats in _pieces(self.phrases[key]):
            said += text
            if fact:
                value = facts[fact]
                for name in formats:
                    value = self._format(value, name, names)
                said += self._text(value, names)
        return said

    def _text(self, value: Any, names: Sequence[str]) -> str:
        return self.say(value, names) if isinstance(value, dict) else str(value)  # type: ignore[arg-type]

    def _format(self, value: Any, name: str, names: Sequence[str]) -> Any:
        if name in _JOINTS:
            return self._join([self._text(each, names) for each in value], name)
        if isinstance(value, list | tuple):
            return [self._format(each, name, names) for each in value]
        match name:
            case "number":
                return f"{value:,}"
            case "percent":
                return f"{value:.0%}"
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
    return phrases


def page_phrases(language: str) -> dict[str, str]:
    return read_phrases(language, leave_out=("terminal",))


@cache
def _loaded(language: str) -> Catalogue:
    return Catalogue(read_phrases(language))


def catalogue(language: str) -> Catalogue:
    """English, if there is no such language."""
    return _loaded(language if language in _folders() else ENGLISH)


def english(message: Message, names: Sequence[str] = ()) -> str:
    return _loaded(ENGLISH).say(message, names)
