"""A hint: the expert's turn, with what to do and why."""

from collections.abc import Sequence
from typing import cast

from sorrybox.coach.answers import Advice
from sorrybox.coach.plans import plan_for
from sorrybox.coach.reasons import reason_for
from sorrybox.games.base import Action, Game, State
from sorrybox.games.ubuild.log import toward
from sorrybox.games.views import Details
from sorrybox.support.messages import Message, message


def hint(state: State) -> Advice:
    return advice_for(state, plan_for(state).line)


def advice_for(
    state: State, line: Sequence[Action], instead_of: Sequence[Action] = (), ties: Sequence[str] = ()
) -> Advice:
    """`reason_for` explains the last two arguments."""
    actions = line_details(state, line)
    return {
        "actions": actions,
        "what": message("sentence", clause=instructions(state.game, actions)),
        "why": reason_for(state, line, instead_of, ties or state.game.colors),
    }


def line_details(state: State, line: Sequence[Action]) -> list[Details]:
    told = []
    for action in line:
        told.append(cast(Details, state.details(action)))
        state = state.apply(action)
    return told


def instructions(game: Game, actions: Sequence[Details]) -> Message:
    """A line as one clause, such as "move the large pawn to c2, then the wall at a2-a3 to e5-f5"."""
    clause, after_move = None, False
    for details in actions:
        if step := _step(game, details, after_move):
            clause = message("step.then", earlier=clause, later=step) if clause else step
            after_move = details["kind"] in ("move", "wall")
    return clause or message("step.end")


def _step(game: Game, details: Details, after_move: bool) -> Message | None:
    """Ending the turn goes without saying, and so does the verb of a move that follows another."""
    two_sets = len(game.sets[0]) > 1
    if details["kind"] == "wall":
        key = "step.next_wall" if after_move else "step.wall"
        return message(key, source=details["from"], target=details["to"])
    if details["kind"] == "move":
        name, color = details["pawn"], details["color"]
        pawn = message(f"colored_pawn.{name}", color=color) if two_sets else message(f"the_pawn.{name}")
        return message("step.next_move" if after_move else "step.move", pawn=pawn, to=toward(details["to"]))
    if details["kind"] == "claw":
        color, to = details["color"], toward(details["to"])
        owner = next(seat for seat, owned in enumerate(game.sets) if color in owned)
        return message("step.claw_color" if two_sets else "step.claw", owner=owner, color=color, to=to)
    if details["kind"] == "take":
        return message("step.take", victim=game.colors.index(details["color"]))
    return None
