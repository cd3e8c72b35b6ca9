"""Everything that the service can be asked, a module for each topic. Importing them declares their calls."""

from sorrybox.tables.service import USE_CASES
from sorrybox.tables.use_cases import (
    coach,
    exercises,
    learning,
    lobby,
    play,
    positions,
    seats,
    sending,
    workshop,
)

__all__ = [
    "USE_CASES",
    "coach",
    "exercises",
    "learning",
    "lobby",
    "play",
    "positions",
    "seats",
    "sending",
    "workshop",
]
