"""Bots as they are typed on the command line, where `module:name` loads the user's own."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from sorrybox.bots import NAMES
from sorrybox.support.checks import choice
from sorrybox.tournaments.own_bots import OwnBot

_PIECE = re.compile(r"""'[^']*'|"[^"]*"|.""", re.DOTALL)


def split_bots(written: str) -> list[str]:
    """At commas, but not at those among a bot's parameters."""
    bots, depth = [""], 0
    for piece in _PIECE.findall(written):
        depth += (piece == "(") - (piece == ")")
        if piece == "," and depth <= 0:
            bots.append("")
        else:
            bots[-1] += piece
    return [bot.strip() for bot in bots]


def read_bots(written: str, flag: str, names: Sequence[str] = NAMES) -> tuple[str, ...]:
    return tuple(read_bot(each, flag, names) for each in split_bots(written))


def read_bot(written: str, flag: str, names: Sequence[str] = NAMES) -> str:
    if ":" not in written:
        return choice(written, flag, names)
    # An installed command doesn't look in the current folder. Last, so that no file there hides a library.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        OwnBot(written).load()
    except ValueError as cause:
        raise ValueError(f"{flag}: {cause}") from cause
    return OwnBot(written)
