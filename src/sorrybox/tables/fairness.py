"""Which games the scores mark, as they were not played by the usual rules."""

from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.tables.seating import Seating
from sorrybox.tables.store import Setup


def is_evened(setup: Setup, seating: Seating) -> bool:
    """Whether a game has a head start, help for single seats, or other dice or Claw odds than the box."""
    helped = seating.settings.get("hints_for") or seating.settings.get("slow_claw_for")
    has_own_dice = any(faces != USUAL_DICE[die] for die, faces in read_dice(setup.options).items())
    return bool(setup.position or helped or has_own_dice)
