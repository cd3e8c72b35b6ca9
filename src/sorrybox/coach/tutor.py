"""The tutor: whether a turn that is about to end is worth thinking about again."""

from collections.abc import Sequence

from sorrybox.bots.expert.player import judge_of
from sorrybox.coach.answers import SecondThought
from sorrybox.coach.plans import plan_for
from sorrybox.coach.review import WORTH_TELLING
from sorrybox.games.base import Action, State, after
from sorrybox.support.messages import message

# The loss of winning chances at which the tutor speaks up. A review lists smaller ones too.
COSTLY = {"shakin": 0.01, "ubuild": 0.04}


def second_thought(state: State, line: Sequence[Action]) -> SecondThought:
    """`line` runs from a decision to the next chance step."""
    seat, played, best = state.player or 0, after(state, line), after(state, plan_for(state).line)
    if played == best or played.winner == seat:
        return {"doubt": None, "is_good": True}
    if best.winner == seat:
        return {"doubt": message("tutor.win"), "is_good": False}
    with judge_of(state.game) as judge:
        loss, game = float(judge.worth(best)[seat] - judge.worth(played)[seat]), state.game.name
    doubt = message("tutor.costly", count=round(100 * loss)) if loss >= COSTLY[game] else None
    return {"doubt": doubt, "is_good": loss < WORTH_TELLING[game]}
