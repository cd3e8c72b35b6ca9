"""The ideas that have a name, and whether a line of U-Build play leans on one.

Being there is not enough. A bump counts only if the roll could not have paid for the step, and a lifted wall
only if the moves could not have been made with it standing.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from sorrybox.coach.ways import way_of
from sorrybox.coach.what_if import changed, lifted
from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.ubuild.layout import HOME, LARGE, PAWNS, SMALL1, Position, Red
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import slots_in
from sorrybox.support.messages import Message, message

# The most telling first.
BLOCKS = ("double_wall", "wall_in", "long_way")
TRICKS = (
    "stepping_stone",
    "leapfrog",
    "tag_and_run",
    "thaw",
    "lift_early",
    "lift",
    "bump",
    "through_walls",
    "large_last",
    *BLOCKS,
    "freeze",
    "own_door",
    "claw_helps",
)


class _Deed(NamedTuple):
    """One of the player's own actions."""

    place: int  # in the line
    turn: int  # counts the player's turns in the line
    before: State
    details: dict[str, Any]


def name_of(trick: str) -> Message:
    return message(f"trick.{trick}.name")


def nudge_for(trick: str) -> Message:
    """Points the way, and gives no move away."""
    return message(f"trick.{trick}.nudge")


def lesson_of(trick: str) -> Message:
    return message(f"trick.{trick}.lesson")


def tricks_in(state: State, line: Sequence[str], among: Sequence[str] = TRICKS) -> list[str]:
    """What the player to move uses in `line`, which may go on through rolls and other players' turns."""
    if state.game.name != "ubuild":
        return []
    deeds = list(_deeds(state, line))
    moves = [deed for deed in deeds if deed.details["kind"] == "move"]
    found = {*_bumps(moves), *_orders(moves), *_crossings(state, line, moves), *_claws(deeds)}
    for wall in (deed for deed in deeds if deed.details["kind"] == "wall"):
        found.update(_lifts(state, line, wall, moves))
        if any(trick in among for trick in BLOCKS):  # They take longer than all the others.
            found.update(_blocks(wall))
    return [trick for trick in among if trick in found]


def _deeds(state: State, line: Sequence[str]) -> Iterator[_Deed]:
    seat, turn = state.player, 0
    for place, action in enumerate(line):
        if state.player == seat and not state.is_chance:
            yield _Deed(place, turn, state, state.details(action))
            turn += action == "end"
        state = state.apply(action)


def _bumps(moves: list[_Deed]) -> Iterator[str]:
    bumps = [move for move in moves if move.details["bump"]]
    over_own = [move for move in bumps if move.details["route"][-2] in map(space_name, _own_pawns(move))]
    over_placed = [
        move
        for move in over_own
        if any(
            other.place < move.place and other.details["to"] == move.details["route"][-2] for other in moves
        )
    ]
    for trick, free in (("bump", bumps), ("leapfrog", over_own), ("stepping_stone", over_placed)):
        if any(_overspends([move for move in moves if move.turn == bump.turn], free) for bump in free):
            yield trick


def _own_pawns(move: _Deed) -> list[int]:
    spaces: list[int] = move.before.position["pawns"][COLORS.index(move.details["color"])].tolist()
    return spaces


def _overspends(turn: list[_Deed], bumps: list[_Deed]) -> bool:
    """Whether the roll would fall short if these bumps had to be paid for."""
    position = turn[0].before.draft()
    for move in turn:
        position["spent"][PAWNS.index(move.details["pawn"])] += move.details["cost"] + (move in bumps)
    return pips_left(turn[0].before.game.board, position, LARGE) < 0


def _orders(moves: list[_Deed]) -> Iterator[str]:
    """The tricks that lie in which pawn moves first."""
    for at, move in enumerate(moves):
        told, later = move.details, moves[at + 1 :]
        this_turn = [other.details for other in later if other.turn == move.turn]
        if told["tags"] and this_turn:
            yield "tag_and_run"
        if told["pawn"] == "large":
            was_frozen = told["color"] in move.before.view()["frozen"]
            if was_frozen and any(other.details["pawn"] != "large" for other in later):
                yield "thaw"
        elif any(
            (other["pawn"], other["to"]) == ("large", "home") and not move.before.objection(other["action"])
            for other in this_turn
        ):
            yield "large_last"


def _crossings(state: State, line: Sequence[str], moves: list[_Deed]) -> Iterator[str]:
    def heed_walls(position: Position) -> None:
        if position["red"] == Red.IGNORE:
            position["red"] = Red.CLAW

    def shut_doors(position: Position) -> None:
        for move in moves:
            position["white"] |= state.game.board.own[COLORS.index(move.details["color"])]

    if any(move.details["hops"] for move in moves):
        for trick, change in (("through_walls", heed_walls), ("own_door", shut_doors)):
            if _first_to_fail(state, line, moves, change):
                yield trick


def _lifts(state: State, line: Sequence[str], wall: _Deed, moves: list[_Deed]) -> Iterator[str]:
    if failed := _first_to_fail(state, line, moves, left_out=wall):
        yield "lift" if failed.turn == wall.turn else "lift_early"
    elif all(move.turn <= wall.turn for move in moves):
        # The line stops before the open way is used.
        after, own = wall.before.apply(wall.details["action"]), state.game.sets[wall.details["seat"]]
        if any(_steps(after, color) < _steps(wall.before, color) for color in own):
            yield "lift_early"


def _first_to_fail(
    state: State,
    line: Sequence[str],
    moves: list[_Deed],
    change: Callable[[Position], None] | None = None,
    left_out: _Deed | None = None,
) -> _Deed | None:
    """The first of `moves` that can't be made once every position is changed, or an action is left out."""
    by_place = {move.place: move for move in moves}
    for place, action in enumerate(line):
        if change:
            change(position := state.draft())
            state = changed(state, position)
        try:
            state = state if left_out and place == left_out.place else state.apply(action)
        except IllegalActionError:
            if place in by_place:
                return by_place[place]
    return None


def _blocks(wall: _Deed) -> Iterator[str]:
    before, after = wall.before, wall.before.apply(wall.details["action"])
    for color in set(before.game.colors_in_play) - set(before.game.sets[wall.details["seat"]]):
        was, now = _steps(before, color), _steps(after, color)
        if now > was:
            yield "wall_in" if now == inf else "long_way"
        if _steps_after_a_lift(after, color) > _steps_after_a_lift(before, color):
            yield "double_wall"


def _claws(deeds: list[_Deed]) -> Iterator[str]:
    tried = [deed for deed in deeds if deed.details["kind"] == "claw"]
    for claw in tried:
        prey, position = COLORS.index(claw.details["color"]), claw.before.position
        small_are_out = (position["pawns"][prey, SMALL1:] != HOME).any()
        if claw.details["to"] == "home" and position["tagged"][prey] and small_are_out:
            yield "freeze"
    for deed in deeds:
        if deed.details["kind"] in ("claw", "end") and deed.before.position["red"] == Red.CLAW:
            gifts = deed.before.choices()["gifts"]
            if gifts and deed.details["action"] not in gifts:
                yield "claw_helps"


def _steps(state: State, color: str) -> float:
    """A colour's open ways, summed. Infinite if a pawn is walled in."""
    ways = [way_of(state, color, pawn).steps for pawn in PAWNS]
    return sum(inf if steps is None else steps for steps in ways)


def _steps_after_a_lift(state: State, color: str) -> float:
    walls = slots_in(state.position["white"].tolist())
    return min((_steps(lifted(state, slot), color) for slot in walls), default=inf)
