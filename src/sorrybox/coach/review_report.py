"""A review as plain data and messages, for the terminal, the browser and `--json` alike."""

from itertools import groupby
from typing import cast

import numpy as np

from sorrybox.bots.expert.judge import Chances
from sorrybox.bots.expert.player import best_line
from sorrybox.coach.advice import Worse, advice_for, correction
from sorrybox.coach.answers import PlayerTotals, ReviewedTurn, ReviewReport, TurningPoint
from sorrybox.coach.instructions import story
from sorrybox.coach.obvious import edge
from sorrybox.coach.review import WORTH_TELLING, Moment, Review, review
from sorrybox.games.phases import Phase
from sorrybox.games.views import Color
from sorrybox.records.record import Record
from sorrybox.support.jobs import Job
from sorrybox.support.messages import Message, message

# Below this, it would be unkind and unsure to say that mistakes decided a game.
_DECISIVE = 0.1


def reviewing(record: Record) -> Job[ReviewReport]:
    """It pauses at every moment, and may be resumed on any thread."""
    found = yield from review(record)
    turning_points, mistakes = found.turning_points(), [each for each in found.moments if each.is_mistake]
    told: dict[int, TurningPoint] = {}
    for moment in (*turning_points, *mistakes):
        if moment.step not in told:
            yield 1
            told[moment.step] = _told(moment, record)
    best_turns = yield from _best_turns(found)
    return {
        "winner": found.end.winner,
        "verdict": _verdict(found),
        "players": _players(found),
        "turns": _turns(found),
        "turning_points": [told[moment.step] for moment in turning_points],
        "mistakes": [told[moment.step] for moment in mistakes],
        "best_turns": best_turns,
    }


def _best_turns(review: Review) -> Job[list[TurningPoint]]:
    """For each seat, the turn with no mistake that gained most over the obvious one, if any did."""
    record, best = review.record, dict[int, tuple[float, Moment]]()
    faulty = {moment.turn for moment in review.moments if moment.is_mistake}
    for moment in review.moments:
        if moment.is_choice and moment.turn not in faulty:
            yield 1
            to_beat = best[moment.seat][0] if moment.seat in best else WORTH_TELLING[record.game.name]
            if (gain := edge(moment.state, moment.played)) > to_beat:
                best[moment.seat] = gain, moment
    return [
        {
            "kind": "best",
            "turn": moment.turn,
            "step": moment.step,
            "seat": seat,
            "change": gain,
            "title": message("moment.best_turn", seat=seat),
            "text": story(moment.state, moment.played),
            "advice": advice_for(moment.state, moment.played, ties=record.names),
        }
        for seat, (gain, moment) in sorted(best.items())
    ]


def _players(review: Review) -> list[PlayerTotals]:
    totals = np.transpose([review.start, review.luck, review.thrown_away, review.gifts, review.result])
    colors = cast(tuple[Color, ...], review.record.game.colors)
    players = list[PlayerTotals]()
    for seat, (start, luck, lost, gifts, result) in enumerate(totals.tolist()):
        choices, good = review.choices(seat)
        players.append(
            {
                "color": colors[seat],
                "start": start,
                "luck": luck,
                "thrown_away": lost,
                "gifts": gifts,
                "result": result,
                "choices": choices,
                "good_choices": good,
            }
        )
    return players


def _turns(review: Review) -> list[ReviewedTurn]:
    turns, chances = list[ReviewedTurn](), review.start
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


def _told(moment: Moment, record: Record) -> TurningPoint:
    state, seat = moment.state, moment.seat
    change, step, advice = float(moment.change[seat]), moment.step, None
    if moment.is_luck:
        (outcome,) = moment.played
        reached, step = state.apply(outcome), step + 1
        title, text = _luck_title(state.phase, change), state.told(state.details(outcome), reached)
        if not (reached.is_chance or reached.is_over):
            # Not a hint, whose cached plan would make a review depend on what was asked before it.
            advice = advice_for(reached, best_line(reached), ties=record.names)
    else:
        title, text = message("moment.missed_chance"), story(state, moment.played)
        advice = correction(state, moment.better, Worse(moment.played, -change), record.names)
    return {
        "kind": "luck" if moment.is_luck else "mistake",
        "turn": moment.turn,
        "step": step,
        "seat": seat,
        "change": change,
        "title": title,
        "text": text,
        "advice": advice,
    }


def _luck_title(phase: Phase, change: float) -> Message:
    if phase == Phase.ROLL:
        return message("moment.lucky_roll" if change > 0 else "moment.unlucky_roll")
    return message("moment.lucky_grip" if change > 0 else "moment.unlucky_grip")


def _verdict(review: Review) -> Message:
    winner = review.end.winner
    if winner is None:
        return message("decided.not_yet")
    luck, play = review.luck[winner], review.gifts[winner] - review.thrown_away[winner]
    choices, good = review.choices(winner)
    dice = "lucky" if luck >= _DECISIVE else "unlucky" if luck <= -_DECISIVE else "plain"
    if choices and good == choices:
        return message(f"decided.faultless.{dice}", seat=winner)
    if review.start[winner] - 1 / len(review.start) >= max(luck, play):
        return message("decided.ahead", seat=winner)
    # Among three or four, a small mistake can hand a lot to a player who did nothing to earn it.
    cause = "skill" if len(review.start) == 2 and choices else "gifts"
    if play >= max(luck, _DECISIVE):
        key = f"decided.against_dice.{cause}" if dice == "unlucky" else f"decided.by.{cause}"
        return message(key, seat=winner)
    if play >= _DECISIVE:
        return message(f"decided.with_dice.{cause}", seat=winner)
    if play <= -_DECISIVE:
        whose = "mistakes" if review.thrown_away[winner] >= _DECISIVE else "others"
        return message(f"decided.despite_{whose}", seat=winner)
    return message("decided.even" if choices else "decided.no_choice", seat=winner)
