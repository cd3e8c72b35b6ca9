"""TOML as text: where its strings and comments are, and undoing what typing and word processors do to it.

Every pattern here takes linear time. None is possessive, as those are faulty before Python 3.11.5.
"""

import re
from collections.abc import Iterator

from sorrybox.support.text import plain

_DOUBLE = '"\u201c\u201d\u201e\u201f\u00ab\u00bb'
_SINGLE = "'\u2018\u2019\u201a\u201b"
_AFTER_STRING = r"(?=[^\S\n]*(?:[,;\]}#=]|$))"
# Where the comma between two strings was forgotten.
_BEFORE_ANOTHER = rf"(?=[^\S\n]+[{_DOUBLE}][^\s,;\]])"

_COMMENT_OR_LONG_STRING = r"""\#[^\n]* | \"\"\".*?(?:"{3,5}|\Z) | '''.*?(?:'{3,5}|\Z)"""
_FLAGS = re.VERBOSE | re.MULTILINE | re.DOTALL

# Comments and strings, as TOML has them.
_STRICT = re.compile(_COMMENT_OR_LONG_STRING + r"""| "[^"\n]*"? | '[^'\n]*'? """, _FLAGS)

# And as people type them. A curly quote closes a string only where a value can end, so a name may hold one.
_TYPED = re.compile(
    rf"""{_COMMENT_OR_LONG_STRING}
    | "[^"\n]*"(?:{_AFTER_STRING}|{_BEFORE_ANOTHER})
    | '[^'\n]*'(?:{_AFTER_STRING}|(?=[^\S\n]+'))
    | [{_DOUBLE}](?P<double>[^\n]*?)[{_DOUBLE}](?:{_AFTER_STRING}|{_BEFORE_ANOTHER})
    | [{_SINGLE}](?P<single>[^\n]*?)[{_SINGLE}]{_AFTER_STRING}
    | [{_DOUBLE}{_SINGLE}][^\n]*
    """,
    _FLAGS,
)


def _found(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Use a match's place, as its text is masked."""
    return pattern.finditer(_masked(text))


def _masked(text: str) -> str:
    """As long as `text`, but with no escapes for a pattern to step over."""
    return re.sub(r'\\[\\"]', "__", text)


def comments(text: str) -> list[str]:
    """What follows each `#` that is no part of a string."""
    return [text[found.start() + 1 : found.end()] for found in _found(_STRICT, text) if found[0][0] == "#"]


def outline(text: str) -> str:
    """The text without its comments, and with one `"` for each string. Line numbers stay."""
    return _STRICT.sub(
        lambda found: "" if found[0][0] == "#" else '"' + "\n" * found[0].count("\n"), _masked(text)
    )


def repair(text: str) -> str:
    """Mend everything but the insides of strings and comments. Line numbers stay."""
    pieces: list[str] = []
    done, depth, last_string = 0, 0, None
    for found in _found(_TYPED, text):
        syntax = _repair_syntax(text[done : found.start()])
        depth += syntax.count("[") - syntax.count("]")
        if syntax.strip():
            last_string = None
        pieces += [syntax, _straightened(found, text)]
        if found[0][0] != "#":
            if last_string is not None and depth > 0:
                pieces[last_string] += ","
            last_string = len(pieces) - 1
        done = found.end()
    return "".join([*pieces, _repair_syntax(text[done:])])


def _straightened(found: re.Match[str], text: str) -> str:
    if found.lastgroup is None:
        return text[found.start() : found.end()]
    inside = text[found.start() + 1 : found.end() - 1]
    if found.lastgroup == "single":
        inside = inside.replace("\\", "\\\\")
    return '"' + re.sub(r'(\\.)|"', lambda mark: mark[1] or '\\"', inside) + '"'


def _repair_syntax(text: str) -> str:
    unfenced = re.sub(r"```\w*", "", text)  # pasted from a chat or a forum
    return re.sub(r"[^ \n]+", lambda word: plain(word[0]), unfenced.replace(";", " "))
