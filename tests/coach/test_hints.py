"""What a hint says."""

import re
from copy import deepcopy
from itertools import islice

import pytest

from sorrybox import Shakin, State, UBuild
from sorrybox.coach.advice import Worse, advice_for, correction
from sorrybox.coach.hints import hint
from tests.bots.games import RED_RUN
from tests.coach import checker, review_checker, samples
from tests.coach.samples import in_english
from tests.games.scenes import play
from tests.tables.devices import TINY_MAZE

SPRINT = UBuild(maze=TINY_MAZE, blue_die=[1, 8])


def advised(state, line):
    return in_english(advice_for(state, line.split("; ")))


@pytest.fixture(scope="module")
def hints():
    return list(islice(samples.hints(), 40))


def test_every_claim_of_some_hints_is_true(hints):
    for case in hints:
        checker.check_hint(*case)


def test_every_claim_of_some_reviews_is_true():
    for case in islice(samples.reviews(), 3):
        review_checker.check_review(*case)


@pytest.mark.parametrize(
    ("key", "pattern", "lie"),
    [
        ("why", r"\d+", lambda found: str(int(found[0]) + 1)),
        ("caption", r"\d+", lambda found: str(int(found[0]) + 1)),
        ("what", "Move the large pawn", "Move a small pawn"),
        ("why", "is shut in", "has a way through"),
        ("why", "This turn slows a rival down:", "That way,"),
        ("why", "That way,", "This turn slows a rival down:"),
        ("why", "slows a rival down", "sets a trap"),
        ("why", r"\.$", ". Trust me."),
    ],
)
def test_the_checker_catches_a_lie(hints, key, pattern, lie):
    open_to_it = [case for case in hints if re.search(pattern, case[2][key])][:3]
    assert open_to_it
    for record, step, tip in open_to_it:
        false = deepcopy(tip) | {key: re.sub(pattern, lie, tip[key])}
        if key == "why":
            for point in false["points"]:
                point["text"] = re.sub(pattern, lie, point["text"])
            false["why"] = " ".join(point["text"] for point in false["points"])
        with pytest.raises(AssertionError):
            checker.check_hint(record, step, false)


def test_a_turn_is_told_by_squares_and_beside_a_drawing_by_steps():
    advice = advised(play(SPRINT, "roll 8 wall"), "move red large b1; wall d2-d3 b4-c4; end")
    assert advice["what"] == "Move the large pawn to b1, then the wall at d2-d3 to b4-c4."
    assert advice["caption"] == "Move the large pawn 1 step, then the wall."


def test_pawns_bear_no_numbers_and_going_home_is_said_once():
    advice = advised(play(SPRINT, "roll 8 wall", "move red large sorry"), "move red small2 home; end")
    assert advice["caption"] == "Move a small pawn Home."
    assert "brings" not in advice["why"]
    both = advised(play(SPRINT, "roll 8 wall"), RED_RUN)["caption"]
    assert both.endswith("then a small pawn Home, then the other small pawn Home.")


def test_a_way_is_counted_for_one_pawn_and_drawn_before_and_after():
    advice = advised(play(UBuild(), "roll 1 wall"), "wall e2-e3 b5-b6; move red large b1; end")
    assert advice["trick"] == "Clear the way ahead"
    assert advice["why"].startswith("With the wall moved, the large pawn needs 8 steps to tag instead of 10.")
    (route,) = advice["points"][0]["routes"]
    assert (len(route["before"]), len(route["after"])) == (11, 9)


def test_a_better_turn_is_explained_by_what_the_one_played_lacked():
    state = play(SPRINT, "roll 8 wall", "move red large sorry")
    advice = in_english(correction(state, ["move red small1 b1", "end"], Worse(["end"], 0.1)))
    assert advice["instead"]["why"] == "That is slower: a small pawn is 2 steps from Home instead of 1."


def test_a_reason_says_whom_its_numbers_help():
    state = State.from_code(
        "ubuild1-0qoe5gfhR4Sf5Cvp8vpdBfRYXf83VlvN1tcZb08AdrPn8c03Pk1PFzw28XJJwXbc7SKVNqsmN"
    )
    good = ["move yellow large e3", "wall e2-e3 a4-a5", "end"]
    obvious = Worse(["wall b4-b5 a4-a5", "move yellow large c6", "end"], 0.1)
    advice = in_english(advice_for(state, good, obvious))
    assert [point["text"] for point in (*advice["points"], *advice["instead"]["points"])] == [
        "With the wall moved, the large pawn needs 4 steps to tag instead of 8.",
        "This turn slows a rival down: one of Ada's small pawns is 12 steps from Home instead of 4.",
        "That is better for a rival: Ada's large pawn is 6 steps from Home instead of 10.",
    ]


def test_a_claw_is_explained_as_though_it_held():
    state = play(SPRINT, f"roll 8 wall; {RED_RUN}; move red large b1; end", "roll 1 claw")
    advice = advised(state, "claw red sorry")
    assert advice["what"] == "Before you move, use the Claw to carry Ada's large pawn to the SORRY! space."
    assert advice["why"] == (
        "This turn slows a rival down: Ada's large pawn is 2 steps from Home instead of 1, if the Claw holds."
    )


def test_a_shakin_hint_compares_the_victims():
    tip = in_english(hint(play(Shakin(3), "roll RRR. blank", "roll B... blank", "roll .... sorry")))
    assert (tip["what"], tip["why"]) == ("Take a die from Ada.", "Ada has 3 dice in HOME, and Bo only 1.")


def test_a_forced_turn_needs_no_nudge():
    tip = in_english(hint(play(UBuild(), "roll 1 ignore", "move red large b1")))
    assert (tip["nudge"], tip["what"], tip["why"]) == (
        None,
        "End the turn.",
        "There is nothing else to play.",
    )


def test_there_is_no_hint_for_a_roll():
    with pytest.raises(ValueError, match="chance step"):
        hint(Shakin().start())
