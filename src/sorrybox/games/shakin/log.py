"""What a Shakin' action did, for the log."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sorrybox.games.base import State
from sorrybox.games.log import paragraph
from sorrybox.games.phases import Phase
from sorrybox.support.messages import Message, message


def told(details: dict[str, Any], after: State) -> Message:
    colors, seat = after.game.colors, details["seat"]
    if details["kind"] == "take":
        return message("log.take", seat=seat, victim=colors.index(details["color"]))
    if dice := details["dice"]:
        roll = message("log.dice", seat=seat, count=len(dice), trips=list(_trips(dice, colors, seat)))
    else:
        roll = message("log.only_blue", seat=seat)
    return paragraph(roll, *_sequel(details, after))


def _trips(dice: list[dict[str, str]], colors: tuple[str, ...], seat: int) -> Iterator[Message]:
    """The player's own dice come first."""
    trips = Counter((die["color"] != colors[seat], die["area"], die["color"]) for die in dice)
    for (given, area, color), count in sorted(trips.items()):
        if given:
            yield message("log.go_to", count=count, seat=colors.index(color))
        else:
            yield message("log.go_home" if area == "home" else "log.stay", count=count)


def _sequel(details: dict[str, Any], after: State) -> Iterator[Message]:
    if details["slid_to"]:
        yield message("log.slide", seat=after.game.colors.index(details["slid_to"]))
    elif details["blue"] == "slide":
        yield message("log.empty_slide")
    elif details["blue"] == "sorry" and not after.is_over:
        yield message("log.sorry" if after.phase == Phase.TAKE else "log.empty_sorry")
    if after.is_over:
        yield message("log.win", seat=details["seat"])
