"""Holds a review's totals, turning points and verdict to the judge. Its advice goes to `checker`."""

import numpy as np

from sorrybox.bots.expert.player import judge_of
from sorrybox.support.catalogue import english
from tests.bots.games import NAMES
from tests.coach import naive_ways as naive
from tests.coach.checker import MISTAKE, Decision, holds, notation
from tests.coach.naive_ways import after

# As docs/coach.md states it.
DECISIVE = 0.1


def _decisions(record):
    """Each run of one player's choices: the step and the turn at which it starts, and its actions."""
    runs, turn, states = [], 0, record.states()
    for step, action in enumerate(record.actions):
        turn += action.startswith("roll")
        if not states[step].is_chance:
            if states[step - 1].is_chance:
                runs.append((step, turn, []))
            runs[-1][2].append(action)
    return runs


def check_review(record, review):
    players, listed = review["players"], {mistake["step"]: mistake for mistake in review["mistakes"]}
    changes = np.zeros((len(players), len(players)))  # by the seat that chose
    chosen, faulty, lines = ([set() for _ in players], [set() for _ in players], {})
    for step, turn, line in _decisions(record):
        decision, lines[step] = Decision(record, step), line
        seat, change = decision.seat, decision.loss(line)
        changes[seat] += change * (change[seat] < 0)
        if any(len(after(decision.game, line[:done]).legal()) > 1 for done in range(len(line))):
            chosen[seat].add(turn)
        holds((step in listed) == (-change[seat] >= MISTAKE[record.game.name]), "mistake or not", step)
        if mistake := listed.get(step):
            faulty[seat].add(turn)
            is_so = (mistake["turn"], mistake["seat"], notation(mistake["advice"]["instead"])) == (
                turn,
                seat,
                line,
            )
            holds(is_so and np.isclose(mistake["change"], change[seat]), "cost of a mistake", mistake["text"])
            decision.check_instructions(mistake["text"], line)
            decision.check_advice(mistake["advice"], -change[seat])
    for seat, player in enumerate(players):
        lost, gifts = -changes[seat, seat], changes[:, seat].sum() - changes[seat, seat]
        luck = player["result"] - player["start"] + lost - gifts
        told = [player[key] for key in ("thrown_away", "gifts", "luck", "choices", "good_choices")]
        counted = [lost, gifts, luck, len(chosen[seat]), len(chosen[seat] - faulty[seat])]
        holds(np.allclose(told, counted, atol=1e-6), "totals", player)
    for best in review["best_turns"]:
        decision, seat = Decision(record, best["step"]), best["seat"]
        is_own = best["title"] == f"{NAMES[seat]}'s best turn" and decision.seat == seat
        holds(is_own and best["turn"] in chosen[seat] - faulty[seat], "praise", best["title"])
        assert notation(best["advice"]) == lines[best["step"]]
        decision.check_instructions(best["text"], lines[best["step"]])
        decision.check_advice(best["advice"])
    for point in review["turning_points"]:
        if point["kind"] == "luck":
            _check_luck(record, point)
        else:
            assert point == listed[point["step"]]
    _check_verdict(review, naive.position(record, len(record.actions)).winner)


def _check_luck(record, point):
    before, reached = record.states()[point["step"] - 1 : point["step"] + 1]
    with judge_of(record.game) as judge:
        change = (judge.worth(reached) - judge.worth(before))[before.player]
    # The review's own figure also knows how the game went on, which an estimate of U-Build does not.
    slack = 1e-6 if record.game.name == "shakin" else 0.05
    holds(abs(point["change"] - change) < slack and point["seat"] == before.player, "size of luck", point)
    outcome = record.actions[point["step"] - 1]
    title = f"{'Lucky' if change > 0 else 'Unlucky'} {'roll' if outcome.startswith('roll') else 'grip'}"
    told = before.told(before.details(outcome), reached)
    holds((point["title"], point["text"]) == (title, english(told, NAMES)), "luck", point["text"])
    if point["advice"]:
        Decision(record, point["step"]).check_advice(point["advice"])


def _check_verdict(review, winner):
    verdict = review["verdict"]
    if winner is None:
        return holds(verdict == "The game isn't over yet.", "verdict", verdict)
    player = review["players"][winner]
    luck, play = player["luck"], player["gifts"] - player["thrown_away"]
    faultless = player["good_choices"] == player["choices"] > 0
    claims = {
        "without a single mistake": faultless,
        "good dice": luck >= DECISIVE,
        "against the dice": luck <= -DECISIVE,
        "playing better": play >= DECISIVE and player["choices"],
        "the chances that others missed": player["gifts"] >= DECISIVE,
        "missed some chances": player["thrown_away"] >= DECISIVE,
        "turns went against": player["gifts"] < 0,
        "began well ahead": player["start"] - 1 / len(review["players"]) >= max(luck, play, DECISIVE),
        "The play was even": abs(play) < DECISIVE,
        "never had a choice": not player["choices"],
    }
    made = [truth for words, truth in claims.items() if words in verdict]
    is_fair = faultless == ("without a single mistake" in verdict)
    return holds(made and all(made) and NAMES[winner] in verdict and is_fair, "verdict", verdict)
