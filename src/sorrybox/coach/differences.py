"""How one U-Build position differs from another for a colour's pawns: in words, and as routes to draw.

Every number is that of one pawn's way, so a player can count it on the board.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from sorrybox.coach.answers import Route
from sorrybox.coach.instructions import owner_of
from sorrybox.coach.ways import Way, can_be_shut, way_of
from sorrybox.games.base import State
from sorrybox.games.views import Color
from sorrybox.support.messages import Message, message

# Roughly the steps that each is worth. They only settle what is told first.
_WALLED_IN, _ONE_WALL_DEEPER, _ASLEEP, _FROZEN, _EXPOSED = 12, 4, 30, 3, 0.25
# Small pawns that sleep matter less to a reader than the large one, which is on its way now.
_STILL_TO_COME = 0.9


class Difference(NamedTuple):
    harm: float  # to the colour; below 0 for a gain
    topic: tuple[str, str]  # the colour, and the pawn or the matter
    clause: Message
    routes: Sequence[Route] = ()
    brief: Message | None = None  # the clause without the other position's count

    @property
    def is_a_risk(self) -> bool:
        """Whether it is about what one more wall could do, and changes no way yet."""
        return self.topic[1] == "exposure"


def differences(now: State, other: State, seat: int, mover: int) -> list[Difference]:
    """What holds for a seat's colours `now`, and not in the `other` position."""
    return [each for color in now.game.sets[seat] for each in _of_color(now, other, color, mover)]


def _pawn_name(state: State, color: str, size: str, mover: int) -> Message:
    """`size` is `large`, `small` or `smalls`. The mover's own pawns need no owner."""
    if state.game.sets[mover] == (color,):
        return message(f"own.{size}")
    return message(f"owned.{size}", owner=owner_of(state.game, color))


def route(
    color: str, pawn: str, before: Way | None, after: Way | None = None, space: str | None = None
) -> Route:
    return {
        "color": cast(Color, color),
        "pawn": pawn,
        "before": before.squares if before else [],
        "after": after.squares if after else [],
        "shut_in": space if after and after.steps is None else None,
    }


def _of_color(now: State, other: State, color: str, mover: int) -> Iterator[Difference]:
    here, there = now.view(), other.view()
    owner = {"owner": owner_of(now.game, color)}
    whose = "own" if now.game.sets[mover] == (color,) else "owned"
    if woken := (color in here["tagged"]) - (color in there["tagged"]):
        clause = message(f"clause.awake.{whose}" if woken > 0 else f"clause.asleep.{whose}", **owner)
        yield Difference(-woken * _ASLEEP, (color, "tag"), clause)
    elif iced := (color in here["frozen"]) - (color in there["frozen"]):
        clause = message(f"clause.frozen.{whose}" if iced > 0 else f"clause.thawed.{whose}", **owner)
        yield Difference(iced * _FROZEN, (color, "ice"), clause)
    for pawn, size, pawns in _travellers(now, other, color):
        way, was = way_of(now, color, pawn), way_of(other, color, pawn)
        if way.goal != was.goal:
            continue
        name = _pawn_name(now, color, size, mover)
        routes = [route(color, pawn, was, way, here["pawns"][color][pawn])]
        if changed := _changed(way, was, name):
            harm, clause = changed
            brief = _steps_left(way, name) if way.steps and was.steps else None
            yield Difference(harm * pawns, (color, size.removesuffix("s")), clause, routes, brief)
        elif exposed := can_be_shut(now, color, pawn) - can_be_shut(other, color, pawn):
            clause = message("clause.exposed" if exposed > 0 else "clause.secure", pawn=name)
            yield Difference(exposed * _EXPOSED, (color, "exposure"), clause, [route(color, pawn, None, way)])


def _travellers(now: State, other: State, color: str) -> Iterator[tuple[str, str, float]]:
    """Each pawn that has a way of its own, its size, and how much that way counts."""
    yield "large", "large", 1
    here, there = now.view()["pawns"][color], other.view()["pawns"][color]
    one, two = ((here[pawn], there[pawn]) for pawn in ("small1", "small2"))
    if one == two:
        yield "small1", "smalls", 2 if color in now.view()["tagged"] else _STILL_TO_COME
    elif one != two[::-1]:  # The small pawns are alike, so swapping them changes nothing.
        yield "small1", "small", 1
        yield "small2", "small", 1


def _changed(way: Way, was: Way, pawn: Message) -> tuple[int, Message] | None:
    if way.steps == 0 and was.steps != 0:
        return -(was.steps or _WALLED_IN), message("clause.home", pawn=pawn)
    if way.steps is None and was.steps is None:
        if deeper := way.walls - was.walls:
            clause = message("clause.walls", pawn=pawn, count=way.walls, other=was.walls)
            return deeper * _ONE_WALL_DEEPER, clause
        if farther := way.direct - was.direct:
            return farther, message(
                f"clause.direct.{way.goal}", pawn=pawn, count=way.direct, other=was.direct
            )
    elif way.steps is None:
        return _WALLED_IN, message("clause.walled_in", pawn=pawn)
    elif was.steps is None:
        return -_WALLED_IN, message("clause.free", pawn=pawn)
    elif was.steps == 0 and way.steps:
        return way.steps, _steps_left(way, pawn)
    elif longer := way.steps - was.steps:
        return longer, message(f"clause.steps.{way.goal}", pawn=pawn, count=way.steps, other=was.steps)
    return None


def _steps_left(way: Way, pawn: Message) -> Message:
    return message(f"clause.left.{way.goal}", pawn=pawn, count=way.steps)
