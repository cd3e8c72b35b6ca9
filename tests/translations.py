"""The shipped languages as their files have them, and ways to read a screen in one."""

import json
import re
from functools import cache
from pathlib import Path

import sorrybox
from sorrybox.support.catalogue import ENGLISH, catalogue

LOCALES = Path(sorrybox.__file__).with_name("locales")
SHIPPED = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())
TRANSLATED = [language for language in SHIPPED if language != ENGLISH]
PLACEHOLDER = re.compile(r"\{\{(.+?)\}\}")
WORD = re.compile(r"[^\W\d_]+")


def pairs_by_file(language):
    """As pairs, or a key that stands twice in one file would go unseen."""
    files = sorted((LOCALES / language).glob("*.json"))
    return {file.name: json.loads(file.read_bytes(), object_pairs_hook=list) for file in files}


def placeholders(phrase):
    """Each one's fact and formats."""
    return [[word.strip() for word in found.split(",")] for found in PLACEHOLDER.findall(phrase)]


@cache
def vocabulary(language):
    """Every word of a language's own files, in lower case."""
    phrases = (phrase for pairs in pairs_by_file(language).values() for _, phrase in pairs)
    return {word.lower() for phrase in phrases for word in WORD.findall(PLACEHOLDER.sub(" ", phrase))}


def translator(language):
    """A device's `words`: an English phrase's translation, or a pattern for the phrases that hold a text."""
    english, theirs = catalogue(ENGLISH).phrases, catalogue(language).phrases

    def pattern(key):
        return ".*".join(map(re.escape, PLACEHOLDER.split(theirs[key])[::2])).replace("/", r"\/")

    def words(text):
        whole = {theirs[key] for key in english if english[key] == text}
        if len(whole) == 1:
            return whole.pop()
        if whole:
            return re.compile(f"^({'|'.join(map(re.escape, whole))})$")
        holding = [pattern(key) for key in english if text in PLACEHOLDER.sub("\0", english[key])]
        assert holding, f"no phrase holds {text!r}"
        return re.compile("|".join(holding))

    return words
