"""What a beginner is shown: each pawn's trail, and a sensible thing to do next.

It follows the footprints, so a child can see why. The strongest move is the coach's business.
"""

from itertools import pairwise
from typing import NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from sorrybox.bots import bot
from sorrybox.coach.ways import way_of
from sorrybox.games.base import State
from sorrybox.games.phases import Phase
from sorrybox.games.views import Choices, Color, Move, UBuildView
from sorrybox.tables.live_game import ROLL


class Trail(TypedDict):
    """A pawn's way to its goal, through its `best` move. `wall` is the first white one that shuts it."""

    color: Color
    pawn: str
    squares: list[str]
    wall: str | None
    best: str | None


class Cues(TypedDict):
    """The most urgent trail comes first. `wall` is a good wall move, where no step need come before it.

    With `own_choice`, the player has a rival to set back or spare, and `next` is only a way to go on.
    """

    next: str
    trails: list[Trail]
    wall: str | None
    own_choice: NotRequired[bool]


class _Distance(NamedTuple):
    """How far a pawn has to go. Walled in, its `squares` lead through the white walls."""

    walls: int
    steps: int
    squares: list[str]


def cues_for(state: State, *, against_rivals: bool = True) -> Cues:
    """For the player whose turn it is. Unless `against_rivals`, they only get her own pawns on."""
    if state.game.name != "ubuild":
        if state.is_chance or against_rivals:
            return {"next": ROLL if state.is_chance else _sensible(state), "trails": [], "wall": None}
        return {"next": str(state.legal_actions()[0]), "trails": [], "wall": None, "own_choice": True}
    choices = state.choices()
    trails = _trails(state, choices)
    if state.phase != Phase.PLAY:
        return {"next": ROLL, "trails": trails, "wall": None}
    move = next((trail["best"] for trail in trails if trail["best"]), None)
    is_shut_in = any(trail["wall"] for trail in trails)
    may_free = choices["walls"] and not _has_moved(state) and is_shut_in
    if move and not may_free:
        return {"next": move, "trails": trails, "wall": None}
    if not (against_rivals or (is_shut_in and choices["walls"])) and "end" in choices["others"]:
        has_power = choices["walls"] or len(choices["claws"]) > len(choices["gifts"])
        return {"next": "end", "trails": trails, "wall": None, "own_choice": bool(has_power)}
    sensible = _sensible(state)
    wall = sensible if sensible.startswith("wall") and not choices["red_ends_moving"] else None
    if wall and may_free:
        action = wall
    elif move:
        action = move
    elif sensible.startswith("claw") and sensible not in choices["gifts"]:
        action = sensible
    else:
        action = "end" if "end" in choices["others"] else sensible
    return {"next": action, "trails": trails, "wall": wall}


def _sensible(state: State) -> str:
    return str(bot("normal", seed=0).choose(state))


def _has_moved(state: State) -> bool:
    return bool(state.position["spent"].any())


def _trails(state: State, choices: Choices) -> list[Trail]:
    view, trails = cast(UBuildView, state.view()), []
    for color in cast(tuple[Color, ...], state.game.sets[state.player or 0]):
        for pawn in _travellers(view, color):
            moves = [move for move in choices["moves"] if (move["color"], move["pawn"]) == (color, pawn)]
            best = _best(state, view, moves)
            squares = _onward(state, view, best) if best else _distance(state, color, pawn).squares
            wall = _first_wall(view, squares[len(best["route"]) - 1 if best else 0 :])
            trails.append(
                Trail(color=color, pawn=pawn, squares=squares, wall=wall, best=best and best["action"])
            )
    return trails


def _travellers(view: UBuildView, color: Color) -> list[str]:
    """The large pawn tags, or steps out to thaw the small ones. Otherwise it comes last."""
    if color not in view["tagged"] or color in view["frozen"]:
        return ["large"]
    return [pawn for pawn in ("small1", "small2", "large") if view["pawns"][color][pawn] != "home"]


def _best(state: State, view: UBuildView, moves: list[Move]) -> Move | None:
    """The move that takes a pawn nearest to its goal, if any takes it nearer."""
    if not moves:
        return None
    color, pawn = moves[0]["color"], moves[0]["pawn"]
    if color in view["frozen"]:
        return min(moves, key=lambda move: move["cost"])
    if pawn == "large" and _travellers(view, color) != ["large"]:
        moves = [move for move in moves if move["to"] != "home"]  # It would freeze the small ones.

    def left_after(move: Move) -> tuple[int, ...]:
        arrived = _arrives(view, move)
        return (0, 0) if arrived else _distance(state.apply(move["action"]), color, pawn)[:2]

    best = min(moves, key=lambda move: (*left_after(move), move["cost"]), default=None)
    is_due = color in view["first_turn"]
    return best if best and (is_due or left_after(best) < _distance(state, color, pawn)[:2]) else None


def _arrives(view: UBuildView, move: Move) -> bool:
    return move["tags"] or (move["to"] == "home" and move["color"] in view["tagged"])


def _onward(state: State, view: UBuildView, move: Move) -> list[str]:
    """A move's route, and what is left of the way after it."""
    if _arrives(view, move) or move["color"] in view["frozen"]:
        return move["route"]
    rest = _distance(state.apply(move["action"]), move["color"], move["pawn"]).squares
    return move["route"] + (rest[1:] if rest[:1] == move["route"][-1:] else rest)


def _distance(state: State, color: str, pawn: str) -> _Distance:
    way = way_of(state, color, pawn)
    if not way.walls:
        return _Distance(0, way.steps or 0, way.squares)
    bare = state.draft()
    bare["white"][:] = bare["doubled"][:] = 0
    through = way_of(type(state)(state.game, bare.tobytes()), color, pawn)
    return _Distance(way.walls, through.steps or 0, through.squares)


def _first_wall(view: UBuildView, squares: list[str]) -> str | None:
    slots = ("-".join(sorted(sides)) for sides in pairwise(squares))
    return next((slot for slot in slots if slot in view["white"]), None)
