"""A review as plain data and plain words, for the terminal, the browser and `--json` alike."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

import numpy as np

from sorrybox.bots.expert.judge import Chances
from sorrybox.coach.hints import advice_for, hint, instructions, line_details
from sorrybox.coach.review import Moment, Review

FORMAT = 1

# Below this, it would be unkind and unsure to say that mistakes decided a game.
_DECISIVE = 0.1


def report(review: Review) -> dict[str, Any]:
    """docs/coach.md describes the keys."""
    record = review.record
    totals = {
        "start": review.start,
        "luck": review.luck,
        "thrown_away": review.thrown_away,
        "gifts": review.gifts,
        "result": review.result,
    }
    return {
        "format": FORMAT,
        "game": record.game.name,
        "winner": review.end.winner,
        "verdict": _verdict(review),
        "players": [
            {"name": name, "color": color} | {key: float(values[seat]) for key, values in totals.items()}
            for seat, (name, color) in enumerate(zip(record.names, record.game.colors, strict=True))
        ],
        "turns": _turns(review),
        "turning_points": [_told(moment, review) for moment in review.turning_points()],
        "mistakes": [_told(moment, review) for moment in review.moments if moment.is_mistake],
    }


def _turns(review: Review) -> list[dict[str, Any]]:
    turns, chances = [], review.start
    for turn, group in groupby(review.moments, lambda moment: moment.turn):
        moments = list(group)
        seat, chances = moments[0].seat, sum((moment.change for moment in moments), chances)
        turns.append(
            {
                "turn": turn,
                "seat": seat,
                "step": moments[0].step,
                "actions": [str(action) for moment in moments for action in moment.played],
                "luck": float(sum(moment.change[seat] for moment in moments if moment.is_luck)),
                "thrown_away": float(sum(-moment.change[seat] for moment in moments if moment.better)),
                "chances": _shares(chances),
            }
        )
    return turns


def _shares(chances: Chances) -> list[float]:
    """Adding a closer look's correction to a near certainty can pass it by a hair."""
    kept = np.clip(chances, 0, 1)
    shares: list[float] = (kept / kept.sum()).tolist()
    return shares


def _told(moment: Moment, review: Review) -> dict[str, Any]:
    state, names, seat = moment.state, review.record.names, moment.seat
    change, step, advice = float(moment.change[seat]), moment.step, None
    if moment.is_luck:
        title = f"{'Lucky' if change > 0 else 'Unlucky'} {'roll' if 'roll' in moment.played[0] else 'grip'}"
        text, reached, step = state.tell(moment.played[0], names), state.apply(moment.played[0]), step + 1
        if not (reached.is_chance or reached.is_over):
            advice = hint(reached, names)
    else:
        title = "Missed chance"
        played = instructions(state, line_details(state, moment.played), names)
        text = f"{names[seat]} chose to {played[0].lower()}{played[1:]}"
        advice = advice_for(state, moment.better, names, instead_of=moment.played)
    return {
        "kind": "luck" if moment.is_luck else "mistake",
        "turn": moment.turn,
        "step": step,
        "seat": seat,
        "change": change,
        "title": title,
        "text": text,
        "advice": advice and asdict(advice),
    }


def _verdict(review: Review) -> str:
    winner = review.end.winner
    if winner is None:
        return "The game isn't over yet."
    name, luck = review.record.names[winner], review.luck[winner]
    edge = review.gifts[winner] - review.thrown_away[winner]
    # Among three or four, a small mistake can hand a lot to a player who did nothing to earn it.
    cause = "playing better" if len(review.start) == 2 else "the chances that others missed"
    if edge >= max(luck, _DECISIVE):
        return f"{name} won by {cause}" + (", against the dice." if luck < 0 else ".")
    if edge >= _DECISIVE:
        return f"{name} won by good dice and by {cause}."
    if edge <= -_DECISIVE:
        return f"{name} won thanks to the dice, after giving chances away."
    return f"The dice decided this one for {name}."
