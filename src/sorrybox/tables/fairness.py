"""Which games the scores mark, as they were not played by the usual rules or the family's own."""

from collections.abc import Mapping
from typing import Any

from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.tables.seating import Seating
from sorrybox.tables.store import Setup


def is_evened(setup: Setup, seating: Seating, house_rules: Mapping[str, Any] = {}) -> bool:
    """Whether a game has a head start, help for single seats, or dice or Claw odds of its own."""
    helped = seating.settings.get("hints_for") or seating.settings.get("slow_claw_for")
    dice = read_dice(setup.options).items()
    has_own_dice = any(faces not in (USUAL_DICE[die], house_rules.get(die)) for die, faces in dice)
    return bool(setup.position or helped or has_own_dice)
