"""A good turn as advice: what to do, its trick, why, and why not a worse one. Nothing is said twice."""

from collections.abc import Sequence
from typing import NamedTuple

from sorrybox.coach.answers import Advice, Line
from sorrybox.coach.instructions import instructions, line_details
from sorrybox.coach.reasons import Reason, harm_to_rivals, own_reasons, take_reason, why_not
from sorrybox.coach.tricks import lesson_of, name_of, tricks_in
from sorrybox.games.base import Action, State, after
from sorrybox.games.log import paragraph
from sorrybox.games.phases import Phase
from sorrybox.support.messages import message

# The tricks that change a pawn's way, which shows them better than their lessons do.
OPENS_OWN_WAY, BLOCKS_A_RIVAL = ("lift", "lift_early"), ("double_wall", "wall_in", "long_way", "freeze")


class Worse(NamedTuple):
    line: Sequence[Action]
    loss: float  # of its player's chance of winning


def trick_of(state: State, line: Sequence[Action], instead_of: Sequence[Action] = ()) -> str | None:
    """The most telling trick that a line uses, and the line played `instead_of` it does not."""
    shared = tricks_in(state, instead_of) if instead_of else []
    # Nearly every CLAW roll has a gift to avoid, so that is news only where the best is to do nothing.
    idle = [] if list(line) == ["end"] else ["claw_helps"]
    return next((trick for trick in tricks_in(state, line) if trick not in (*shared, *idle)), None)


def advice_for(
    state: State, line: Sequence[Action], obvious: Worse | None = None, ties: Sequence[str] = ()
) -> Advice:
    """A turn on its own merits. `harm_to_rivals` explains `ties`."""
    trick = trick_of(state, line)
    reasons = _reasons(state, line, trick, ties) or [_plainly(state, line)]
    instead = obvious and _line(state, obvious.line, [_against(state, obvious, line, reasons)])
    return {**_line(state, line, reasons), "trick": name_of(trick) if trick else None, "instead": instead}


def correction(state: State, line: Sequence[Action], played: Worse, ties: Sequence[str] = ()) -> Advice:
    """A turn by what the one played lacked."""
    trick, against = trick_of(state, line, played.line), _against(state, played, line, ())
    if state.phase == Phase.TAKE:
        reasons = [Reason(take_reason(state, line[0], played.line))]
    else:
        shared = {reason.topic for reason in _reasons(state, played.line, None, ties)}
        said = (shared | {against.topic}) - {("", ""), ("", "win")}
        reasons = [reason for reason in _reasons(state, line, trick, ties) if reason.topic not in said]
    return {
        **_line(state, line, reasons or [Reason(message("why.better_placed"))]),
        "trick": name_of(trick) if trick else None,
        "instead": _line(state, played.line, [against]),
    }


def _reasons(state: State, line: Sequence[Action], trick: str | None, ties: Sequence[str]) -> list[Reason]:
    """At most one for the player's own pawns, and one about a rival's."""
    if state.phase == Phase.TAKE:
        return [Reason(take_reason(state, line[0], ()))]
    if (end := after(state, line)).is_over:
        return [Reason(message("why.wins" if end.winner == state.player else "why.lost"), ("", "win"))]
    own = next(own_reasons(state, line), None)
    harm = harm_to_rivals(state, line, ties or state.game.colors)
    lifted = own and own.text["key"] == "why.lifted"
    if trick and not ((lifted and trick in OPENS_OWN_WAY) or (harm and trick in BLOCKS_A_RIVAL)):
        own = Reason(lesson_of(trick))
    return [reason for reason in (own, harm) if reason]


def _plainly(state: State, line: Sequence[Action]) -> Reason:
    if len(state.legal_actions()) == 1:
        return Reason(message("why.forced"))
    return Reason(message("why.nothing_helps" if list(line) == ["end"] else "why.best_placed"))


def _against(state: State, worse: Worse, better: Sequence[Action], said: Sequence[Reason]) -> Reason:
    found = state.phase == Phase.PLAY and why_not(state, worse.line, better, said)
    games = round(100 * worse.loss)
    return found or Reason(message("why_not.odds", count=games) if games else message("why_not.a_little"))


def _line(state: State, line: Sequence[Action], reasons: Sequence[Reason]) -> Line:
    return {
        "actions": line_details(state, line),
        "what": instructions(state, line),
        "caption": instructions(state, line, drawn=True),
        "why": paragraph(*(reason.text for reason in reasons)),
        "points": [{"text": reason.text, "routes": list(reason.routes)} for reason in reasons],
    }
