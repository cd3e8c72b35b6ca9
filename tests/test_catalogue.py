"""The English catalogue and the source agree. Keys are found as docs/languages.md says to write them."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import sorrybox
from tests.translations import pairs_by_file, placeholders

PACKAGE = Path(sorrybox.__file__).parent
FILES = pairs_by_file("en")
PAIRS = [pair for pairs in FILES.values() for pair in pairs]
PHRASES = dict(PAIRS)
KEYS = {re.sub(r"(_simple)?(_one|_other)?$", "", key, count=1) for key in PHRASES}
GRAMMAR = {key for key, _ in FILES["grammar.json"]}
TABLES = {key.split(".")[0] for key in KEYS if "." in key}
BUILT_IN_FORMATS = {"number", "percent", "player", "capital", "and", "or", "commas", "sentences"}
SOURCES = {
    path: path.read_text("utf-8") for kind in ("py", "js", "toml") for path in PACKAGE.rglob(f"*.{kind}")
}

VARIABLE = r"\$?\{[^{}]*\}"
LITERAL = re.compile(
    rf"""(?P<call>\b(?:message|t|parts)\(\s*f?)?(?P<quote>["'`])(?P<key>[a-z_]+(?:\.(?:[a-z0-9_.]|{VARIABLE})+)?)(?P=quote)"""
)
FILE_NAME = re.compile(r".*\.(js|css|html|json|toml|svg|txt|npz|csv|lock|db|py)")


def formats():
    return {name for phrase in PHRASES.values() for _, *names in placeholders(phrase) for name in names}


@cache
def named():
    """Each key in the source, as a pattern whose groups are its variables, and a file that names it."""
    found = {}
    for path, text in SOURCES.items():
        for match in LITERAL.finditer(text):
            key = match["key"]
            in_a_table = "." in key and key.split(".")[0] in TABLES and not FILE_NAME.fullmatch(key)
            if match["call"] or in_a_table or key in KEYS:
                found["(.+)".join(map(re.escape, re.split(VARIABLE, key)))] = path.name
    return found


def test_every_key_that_the_source_names_has_a_phrase():
    known = KEYS | set(PHRASES)
    lacking = {key: file for key, file in named().items() if not any(re.fullmatch(key, k) for k in known)}
    assert lacking == {}


def test_every_phrase_is_used():
    words = set(re.findall(r"\w+", " ".join(SOURCES.values()).lower()))
    patterns = [re.compile(key) for key in [*named(), *(rf"{name}\.(.+)" for name in formats())]]

    def is_used(key):
        """What a variable stands for must be a word of the source too."""
        matches = filter(None, (pattern.fullmatch(key) for pattern in patterns))
        return any(set(re.findall(r"\w+", " ".join(match.groups()).lower())) <= words for match in matches)

    assert sorted(key for key in KEYS - GRAMMAR if not is_used(key)) == []


def test_no_key_stands_twice():
    assert [key for key, times in Counter(key for key, _ in PAIRS).items() if times > 1] == []


def test_plural_forms_come_in_pairs_that_nothing_hides():
    stems = {match[1] for key in PHRASES if (match := re.fullmatch(r"(.+)_(one|other)", key))}
    faulty = [
        stem for stem in stems if stem in PHRASES or not {f"{stem}_one", f"{stem}_other"} <= set(PHRASES)
    ]
    assert faulty == []


def test_every_format_is_built_in_or_a_table():
    assert formats() - BUILT_IN_FORMATS - TABLES == set()
