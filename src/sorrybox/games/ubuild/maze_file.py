"""A maze's file, as typed or as the first release wrote it, turned into a maze's data."""

import re
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.support.checks import known_format
from sorrybox.support.documents import hoisted, read_document, unquoted
from sorrybox.support.errors import InputError
from sorrybox.support.messages import Message, message
from sorrybox.support.text import LONGEST, plain
from sorrybox.support.toml_text import comments

# Format 2 adds the dice.
FORMAT = 2
KEYS = ("format", "name", "size", "sorry", "white", *USUAL_DICE, *COLORS)
NUMBERS = ("format", "size", "blue_die", "claw_chance")

# The first release's workshop wrote unusual dice as "# Play it with --blue-die 1,2 --red-die ...".
_DICE_FLAG = re.compile(r"-+(blue-die|red-die|claw-chance)[ =]*")


def maze_data(content: bytes | str) -> tuple[dict[str, Any], list[Message]]:
    """The keys of a file, not yet checked, and the warnings that its reader is owed."""
    document = read_document(content, "maze")
    keys, warnings = unquoted(document.keys, NUMBERS), document.warnings
    known_format(keys, FORMAT)
    document.refuse_notes(KEYS)
    keys = unquoted(hoisted(keys, KEYS[: -len(COLORS)]), NUMBERS)
    try:
        return _commented_dice(document.text) | keys, warnings
    except InputError as cause:
        return keys, [*warnings, message("maze_file.dice_comment", cause=cause.message)]


def _commented_dice(text: str) -> dict[str, Any]:
    for comment in comments(text):
        if "with" in comment.lower() and (words := plain(comment[:LONGEST])).startswith("play it with"):
            flags = _DICE_FLAG.split(words)[1:]
            dice: dict[str, Any] = {
                flag.replace("-", "_"): value.strip() if flag == "claw-chance" else re.findall(r"\w+", value)
                for flag, value in zip(flags[::2], flags[1::2], strict=True)
            }
            return read_dice(unquoted(dice, NUMBERS))
    return {}
