"""Reviews."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from sorrybox import Record, Shakin, UBuild, win_chances
from sorrybox.bots.expert.player import judge_of
from sorrybox.coach.review import review as review_job
from sorrybox.coach.review_report import reviewing
from sorrybox.games.base import after
from sorrybox.support.catalogue import english
from sorrybox.support.jobs import finish
from tests.bots.games import NAMES, played
from tests.coach import samples
from tests.games.scenes import play
from tests.tables.devices import TINY_MAZE

GAMES = [Shakin(2), Shakin(4), UBuild(), UBuild(3, fast=True), UBuild(two_sets=True, maze=TINY_MAZE)]
SPRINT = UBuild(maze=TINY_MAZE, blue_die=[1, 8])


def review(record):
    return finish(review_job(record))


def report(record):
    return finish(reviewing(record))


def said(message):
    return english(message, NAMES)


def typed(game, *turns):
    return Record(game, [action for turn in turns for action in turn.split("; ")], NAMES[: game.players])


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_starting_chance_luck_and_mistakes_add_up_to_the_result(game):
    record = played(game, "easy", "normal", seed=3)
    found, end = review(record), record.states()[-1]
    result = [float(seat == end.winner) for seat in range(game.players)]
    assert any(result)
    assert found.start + found.luck - found.thrown_away + found.gifts == pytest.approx(result, abs=1e-9)
    # The sum means something only if it starts from the real chances, which for U-Build are estimates.
    with judge_of(game) as judge:
        start = judge.worth(game.start())
    assert found.start == pytest.approx(start, abs=1e-6 if game.name == "shakin" else 0.01)
    assert found.thrown_away.min() >= 0
    assert found.thrown_away.sum() == pytest.approx(found.gifts.sum())


def test_in_shakin_every_step_is_worth_exactly_what_the_table_says():
    found = review(played(Shakin(3), "random", seed=4))
    assert found.thrown_away.any()
    for moment in found.moments:
        change = np.subtract(win_chances(after(moment.state, moment.played)), win_chances(moment.state))
        assert moment.change == pytest.approx(change, abs=1e-6)


def test_luck_is_nothing_on_average_over_the_rolls_and_over_the_grips():
    opening = ("roll 4 ignore; move red large sorry; end", "roll 2 wall; move yellow large d6; end")
    for turns in (opening, (*opening, "roll 3 claw; claw yellow home")):
        outcomes = play(UBuild(), *turns).chance_outcomes()
        luck = [review(typed(UBuild(), *turns, outcome)).moments[-1].change[0] for outcome in outcomes]
        assert min(luck) < -0.003 < 0.003 < max(luck)
        # Each outcome gets its closer look in a review of its own, so their mean is only nearly zero.
        assert np.dot(luck, list(outcomes.values())) == pytest.approx(0, abs=0.02)


def test_forced_moves_and_certain_rolls_count_for_nothing():
    assert not review(played(Shakin(2), "random")).thrown_away.any()
    forced = review(typed(UBuild(blue_die=[1], red_die=["ignore"]), "roll 1 ignore; move red large b1; end"))
    assert not forced.thrown_away.any()
    assert not forced.luck.any()


def test_the_expert_throws_nothing_away_and_a_random_player_a_lot():
    thrown_away = review(played(UBuild(), "expert", "random")).thrown_away
    assert thrown_away[0] == 0
    assert thrown_away[1] > 0.2


def test_a_missed_win_is_a_turning_point_with_the_winning_turn_as_advice():
    record = typed(SPRINT, "roll 8 wall; move red large b1; end", "roll 1 wall")
    (mistake,) = (point for point in report(record)["turning_points"] if point["kind"] == "mistake")
    assert (mistake["turn"], mistake["step"], mistake["seat"]) == (1, 1, 0)
    assert said(mistake["text"]) == "Ada moves the large pawn to b1."
    assert said(mistake["advice"]["instead"]["why"]) == "That misses the win."
    assert said(mistake["advice"]["why"]) == "That wins the game!"
    assert after(record.states()[1], [step["action"] for step in mistake["advice"]["actions"]]).winner == 0


@pytest.mark.parametrize("game", [Shakin(3), UBuild(maze=TINY_MAZE)], ids=repr)
def test_a_record_may_stop_anywhere(game):
    record = played(game, "normal")
    for steps in range(9):
        found = json.loads(json.dumps(report(replace(record, actions=record.actions[:steps]))))
        assert said(found["verdict"]) == "The game isn't over yet."
        assert [action for turn in found["turns"] for action in turn["actions"]] == list(
            record.actions[:steps]
        )


def test_the_report_names_three_turning_points_in_order_whose_advice_is_legal_there():
    record = played(UBuild(), "easy", "normal", seed=2)
    found, states = report(record), record.states()
    steps = [point["step"] for point in found["turning_points"]]
    assert len(steps) == 3
    assert steps == sorted(steps)
    assert min(found["mistakes"], key=lambda mistake: mistake["change"]) in found["turning_points"]
    for point in found["mistakes"]:
        assert point["advice"]["actions"][0]["action"] in states[point["step"]].legal_actions()
    assert found["turns"][-1]["chances"] == pytest.approx([player["result"] for player in found["players"]])
    assert NAMES[found["winner"]] in said(found["verdict"])


def test_a_review_pauses_at_every_moment_and_may_go_on_in_another_thread():
    record = played(UBuild(maze="pocket"), "easy", max_turns=6)
    job, moments = reviewing(record), len(review(record).moments)
    shares = [next(job) for _ in range(moments // 2)]
    expected = report(record)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(finish, job, shares.append).result() == expected
    assert len(shares) >= moments
    assert shares == sorted(shares)


def test_a_report_holds_no_names_and_no_sentences():
    found = json.dumps(report(played(Shakin(3), "random", seed=4)))
    assert "moment.missed_chance" in found
    assert not re.search(r'Ada|Bo|Cleo|[a-z]\."', found)


@pytest.mark.parametrize("seed", range(3))
def test_a_faultless_win_over_the_expert_is_given_its_due(seed):
    found = report(played(UBuild(maze="pocket"), "expert", seed=seed))
    winner = found["players"][found["winner"]]
    assert winner["good_choices"] == winner["choices"] > 0
    assert said(found["verdict"]).startswith(f"{NAMES[found['winner']]} won without a single mistake")
    assert found["winner"] in [turn["seat"] for turn in found["best_turns"]]


def test_a_winner_is_not_blamed_for_what_the_others_mistakes_cost():
    (record,) = islice(samples.records(), 23, 24)
    found = report(record)
    assert found["players"][found["winner"]]["thrown_away"] < 0.1
    assert said(found["verdict"]).startswith("The others' turns went against Ada")


def test_a_game_with_no_choice_in_it_is_called_luck_and_praises_nobody():
    found = report(played(Shakin(2), "expert"))
    assert "never had a choice" in said(found["verdict"])
    assert found["best_turns"] == []


@pytest.mark.parametrize("rolled", [False, True])
def test_a_game_from_a_position_is_reviewed_from_there(rolled):
    start = UBuild().arrange(
        {"pawns": {"red": {"large": "b1", "small1": "home", "small2": "home"}}, "tagged": ["red"]}
    )
    actions = ["roll 3 wall", "move red large home"]
    record = Record(UBuild(), actions[rolled:], NAMES[:2], start=after(start, actions[:rolled]))
    found = report(record)
    assert found["players"][0]["start"] == pytest.approx(1, abs=0.01)
    assert said(found["verdict"]) == "Ada won without a single mistake."
    assert [turn["actions"] for turn in found["turns"]] == [actions[rolled:]]
    assert report(replace(record, actions=()))["turns"] == []


def test_a_win_from_far_ahead_is_put_down_to_the_head_start():
    start = UBuild().arrange(
        {"pawns": {"red": {"large": "b1", "small1": "home", "small2": "home"}}, "tagged": ["red"]}
    )
    strays = ["roll 4 ignore", "move red large b5", "end", "roll 1 ignore", "move yellow large e6", "end"]
    record = Record(UBuild(), [*strays, "roll 6 ignore", "move red large home"], NAMES[:2], start=start)
    assert said(report(record)["verdict"]) == "Ada began well ahead, and won."
