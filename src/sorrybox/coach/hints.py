"""A hint: first a nudge, and then the expert's turn with its reasons."""

from collections.abc import Sequence

from sorrybox.coach.advice import BLOCKS_A_RIVAL, OPENS_OWN_WAY, advice_for, trick_of
from sorrybox.coach.answers import Advice, Nudge, Route, Tip
from sorrybox.coach.differences import route
from sorrybox.coach.instructions import owner_of
from sorrybox.coach.obvious import tempting
from sorrybox.coach.plans import plan_for
from sorrybox.coach.tricks import nudge_for
from sorrybox.coach.ways import way_of
from sorrybox.games.base import Action, State, after
from sorrybox.games.views import Details
from sorrybox.support.messages import Message, message


def hint(state: State) -> Tip:
    line = plan_for(state).line
    advice = advice_for(state, line, tempting(state, line))
    return {**advice, "nudge": _nudge(state, line, advice)}


def _nudge(state: State, line: Sequence[Action], advice: Advice) -> Nudge | None:
    """It says where to look, and gives no move away."""
    first, trick = advice["actions"][0], trick_of(state, line)
    if len(state.legal_actions()) == 1 or (first["kind"] == "end" and not trick):
        return None
    if after(state, line).winner == state.player:
        return _look(message("nudge.win"))
    if trick and trick in (*OPENS_OWN_WAY, *BLOCKS_A_RIVAL):
        return _look(nudge_for(trick), routes=_way_to_change(state, advice, trick in OPENS_OWN_WAY))
    if trick:
        return _look(nudge_for(trick), first if first["kind"] == "move" else None)
    if first["kind"] == "move":
        color, pawn = first["color"], first["pawn"]
        way, size = way_of(state, color, pawn), "large" if pawn == "large" else "small"
        return _look(message(f"nudge.{size}.{way.goal}"), first, [route(color, pawn, way)])
    if first["kind"] == "claw":
        return _look(message("nudge.claw", owner=owner_of(state.game, first["color"])), first)
    return _look(message("nudge.wall" if first["kind"] == "wall" else "nudge.take"))


def _look(text: Message, piece: Details | None = None, routes: Sequence[Route] = ()) -> Nudge:
    return {"text": text, "piece": piece, "routes": list(routes)}


def _way_to_change(state: State, advice: Advice, is_own: bool) -> list[Route]:
    """As it is now, the way of the player's own pawn that the advice tells of, or of the rival's."""
    told = [(each["color"], each["pawn"]) for point in advice["points"] for each in point["routes"]]
    own = state.game.sets[state.player or 0]
    return [
        route(color, pawn, way_of(state, color, pawn)) for color, pawn in told if (color in own) == is_own
    ]
