"""A hint: the expert's turn, with what to do and why, in words for a family."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sorrybox.bots.expert.player import judge_of
from sorrybox.bots.simple import require_decision
from sorrybox.coach.reasons import reason_for
from sorrybox.games.base import Action, State
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.words import PAWN_WORDS, toward


@dataclass(frozen=True)
class Advice:
    """Actions up to the next chance step. Each is given by its `details`, so that it can be drawn."""

    actions: tuple[dict[str, Any], ...]
    what: str
    why: str


def hint(state: State, names: Sequence[str] | None = None) -> Advice:
    require_decision(state)
    return advice_for(state, judge_of(state.game).best_line(state), state.names_or_colors(names))


def advice_for(
    state: State, line: Sequence[Action], names: Sequence[str], instead_of: Sequence[Action] = ()
) -> Advice:
    actions = line_details(state, line)
    return Advice(actions, instructions(state, actions, names), reason_for(state, line, names, instead_of))


def line_details(state: State, line: Sequence[Action]) -> tuple[dict[str, Any], ...]:
    told = []
    for action in line:
        told.append(state.details(action))
        state = state.apply(action)
    return tuple(told)


def instructions(state: State, actions: Sequence[dict[str, Any]], names: Sequence[str]) -> str:
    """A line as one sentence, such as "Move the large pawn to c2, then the wall at a2-a3 to e5-f5."."""
    steps = [_instruction(state, details, names) for details in actions if details["kind"] != "end"]
    if not steps:
        return "End the turn."
    for later in range(len(steps) - 1, 0, -1):
        if steps[later - 1].startswith("move "):
            steps[later] = steps[later].removeprefix("move ")
    sentence = ", then ".join(steps)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _instruction(state: State, details: dict[str, Any], names: Sequence[str]) -> str:
    kind, game = details["kind"], state.game
    if kind == "wall":
        return f"move the wall at {details['from']} to {details['to']}"
    owner = names[game.board.seat_of[COLORS.index(details["color"])]]
    if kind == "take":
        return f"take a die from {owner}"
    shade = f"{details['color']} " if isinstance(game, UBuild) and game.two_sets else ""
    if kind == "claw":
        return f"try to Claw {owner}'s {shade}large pawn {toward(details['to'])}"
    article = "the " if details["pawn"] == "large" else ""
    return f"move {article}{shade}{PAWN_WORDS[details['pawn']]} {toward(details['to'])}"
