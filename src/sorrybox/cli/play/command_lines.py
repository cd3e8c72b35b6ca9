"""Commands for the user to copy, quoted for their shell."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def replay_command(path: Path | None) -> str:
    return _for_the_shell("sorrybox", "replay", str(path))


def resume_command(path: Path | None, seats: Sequence[str]) -> str:
    return f"{_for_the_shell('sorrybox', 'play', '--resume', str(path))} {own_bots_flag(seats)}".rstrip()


def own_bots_flag(seats: Sequence[str]) -> str:
    """Empty unless a seat is an own bot's. A file may come from anyone, so it never loads one by itself."""
    return _for_the_shell("--seats", ",".join(seats)) if any(":" in seat for seat in seats) else ""


def _for_the_shell(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
