"""A language with no Latin letter in it, in which any English that escapes the catalogue stands out."""

import json
import re
import string
from importlib.resources import files

ENGLISH_FILES = files("sorrybox") / "locales" / "en"

# ISO 639 keeps qaa to qtz for private use.
LANGUAGE = "qaa"

# Cyrillic has capitals, and is as wide as Latin in a terminal.
_LETTERS = "".join(map(chr, range(0x430, 0x430 + 26)))
_CIPHER = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())


def made_up(phrase):
    """The phrase in the made-up language, with its placeholders as they were."""
    parts = re.split(r"(\{\{.+?\}\})", phrase)
    parts[::2] = [text.translate(_CIPHER) for text in parts[::2]]
    return "".join(parts)


def write_made_up_language(folder):
    """Write it into a folder that SORRYBOX_LOCALES can name, and return its code."""
    home = folder / LANGUAGE
    home.mkdir(parents=True, exist_ok=True)
    for file in ENGLISH_FILES.glob("*.json"):
        if file.name == "grammar.json":
            continue
        phrases = {key: made_up(phrase) for key, phrase in json.loads(file.read_bytes()).items()}
        (home / file.name).write_text(json.dumps(phrases, ensure_ascii=False), encoding="utf-8")
    return LANGUAGE
