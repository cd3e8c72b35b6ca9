"""Everything that the service can be asked, a module for each topic. Importing them declares their calls."""

from sorrybox.tables.service import USE_CASES
from sorrybox.tables.use_cases import (  # noqa: F401
    backup,
    box,
    coach,
    exercises,
    fair,
    household,
    learning,
    lobby,
    play,
    positions,
    puzzles,
    relatives,
    scores,
    seats,
    sending,
    workshop,
)

__all__ = ["USE_CASES"]
