"""Exercises: set dice, a goal, and no table."""

import pytest

import sorrybox
from sorrybox.support.messages import message
from sorrybox.tables.exercise import Attempt, Exercise, Outcome, shelf
from tests.tables.devices import TINY_MAZE, actions, refused

GAME = sorrybox.UBuild(2, maze=TINY_MAZE)
START = GAME.arrange({"pawns": {"yellow": {"large": "c4"}}})
pytestmark = pytest.mark.anyio

OUT, TAG = "move red large b1", "move red large sorry"


def has_tagged(steps):
    return Outcome(True, message("stamp.tag")) if "red" in steps[-1].after.view()["tagged"] else None


def two_turns(judge=has_tagged, **changes):
    return Exercise(START, ("roll 1 claw", "roll 1 wall"), judge, (OUT, "end", TAG), **changes)


shelf("sample")({"tag": two_turns()}.get)


def played(attempt):
    return [str(step.action) for step in attempt.live.steps]


def test_the_dice_are_set_and_the_rival_passes():
    attempt = Attempt.after(two_turns(), ["roll", OUT, "end", "roll"])
    assert played(attempt) == ["roll 1 claw", OUT, "end", "roll 1 wall"]
    assert (attempt.live.state.player, attempt.outcome) == (0, None)
    assert attempt.play(TAG).outcome.solved


def test_an_attempt_fails_when_the_rolls_run_out():
    attempt = Attempt.after(two_turns(), ["roll", OUT, "end", "roll", "end"])
    assert attempt.outcome == Outcome(solved=False)
    with pytest.raises(sorrybox.IllegalActionError):
        attempt.play("roll")


def test_nobody_picks_their_own_dice():
    with pytest.raises(sorrybox.IllegalActionError):
        Attempt.after(two_turns(), ["roll 6 ignore"])


def test_dice_can_throw_themselves_and_a_rival_can_reply():
    reply = ("roll 1 wall", "move yellow large b4", "end")
    attempt = Attempt.after(two_turns(rolled=True, replies=(reply,)), [OUT, "end"])
    assert played(attempt) == ["roll 1 claw", OUT, "end", *reply, "roll 1 wall"]


def test_an_exercise_can_begin_in_the_middle_of_a_turn():
    exercise = Exercise(START.apply("roll 2 wall"), (), has_tagged)
    assert Attempt.after(exercise, [TAG]).outcome.solved
    assert not Attempt.after(exercise, [OUT, "end"]).outcome.solved


@pytest.mark.parametrize(("grips", "grip"), [((), "held"), (("dropped",), "dropped")])
def test_the_claw_grips_as_it_was_set(grips, grip):
    assert played(Attempt.after(two_turns(grips=grips), ["roll", "claw yellow home"]))[-1] == grip


def test_a_claw_by_skill_waits_for_the_player():
    attempt = Attempt.after(two_turns(by_skill=True), ["roll", "claw yellow home"])
    assert [played(attempt.play(grip))[-1] for grip in ("dropped", "roll")] == ["dropped", "held"]


def test_a_sequel_shows_what_comes_of_a_wrong_answer():
    sequel = ("roll 3 wall", "move yellow large sorry")
    exercise = two_turns(lambda steps: Outcome(False, None, sequel) if steps[-1].action == "end" else None)
    assert played(Attempt.after(exercise, ["roll", OUT, "end"])) == ["roll 1 claw", OUT, "end", *sequel]


async def test_the_service_plays_explains_and_answers_and_keeps_no_table(home):
    device = home.device()
    now = await device.call("exercise", exercise="sample/tag", actions=["roll", OUT])
    assert (now["outcome"], now["table"]["can_undo"]) == (None, True)
    assert "end" in now["table"]["choices"]["others"]
    verdict = await device.call("exercise_why", exercise="sample/tag", actions=["roll"], action=TAG)
    assert verdict["refusal"]["rule"] == "too_far"
    answer = await device.call("exercise_answer", exercise="sample/tag")
    assert actions(answer["table"]) == ["roll 1 claw", OUT, "end", "roll 1 wall", TAG]
    assert (answer["outcome"]["solved"], answer["table"]["choices"]) == (True, None)
    assert await home.listed(home_key=home.service.home_key) == {}


@pytest.mark.parametrize(
    ("exercise", "tried", "code"),
    [
        ("sample/none", [], "not_found"),
        ("none", [], "not_found"),
        ("sample/tag", ["roll", TAG], "illegal"),
        ("sample/tag", ["roll", "fly"], "illegal"),
    ],
)
async def test_what_is_not_an_attempt_is_refused(home, exercise, tried, code):
    assert (await refused(home.device().call("exercise", exercise=exercise, actions=tried))).code == code


async def test_an_exercise_that_is_not_guided_gives_no_cues(home):
    asking = home.device().call("exercise_cues", exercise="sample/tag", actions=["roll"])
    assert (await refused(asking)).code == "forbidden"
