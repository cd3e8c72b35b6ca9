"""Events, choices, undo, refused gestures and roll counts."""

import asyncio

import pytest

from sorrybox.games.ubuild.rules import Refusal
from sorrybox.support.catalogue import read_phrases
from sorrybox.tables.showing import RECENT_EVENTS
from tests.tables.devices import CLAW, WALL, Refused, actions, offered, refused

pytestmark = pytest.mark.anyio


async def test_choices_are_the_legal_actions_ready_to_draw_and_only_the_player_gets_them(home):
    host = await home.create(seats=["human", "open"], barricades=True, **WALL)
    choices = (await host.play("roll"))["choices"]
    assert offered(choices) == (await host.record()).states()[-1].legal_actions()
    to_c1 = next(move for move in choices["moves"] if move["to"] == "c1")
    assert (to_c1["route"], to_c1["cost"]) == (["a1", "b1", "c1"], 2)
    assert (await (await host.guest()).look())["choices"] is None


async def test_undo_walks_back_to_the_roll_and_no_further(home):
    host = await home.create(**WALL)
    assert (await refused(host.undo())).code == "illegal"
    rolled = await host.play("roll")
    assert (await host.play("move red large b1", "wall a2-a3 e5-f5"))["can_undo"]
    await host.undo()
    assert await host.undo() == rolled | {"version": 5, "revision": 5}
    assert (await refused(host.undo())).code == "illegal"
    assert actions(await host.play("move red large c1")) == ["roll 3 wall", "move red large c1"]
    assert (await host.record()).actions == ("roll 3 wall", "move red large c1")


async def test_undo_is_for_the_seat_in_turn_and_acts_once(home):
    host = await home.create(seats=["human", "open"], **WALL)
    guest = await host.guest()
    version = (await host.play("roll", "move red large b1", "wall a2-a3 e5-f5"))["version"]
    assert (await refused(guest.undo())).code == "forbidden"
    done, again = await asyncio.gather(
        *(host.ask("undo", version=version) for _ in "12"), return_exceptions=True
    )
    assert (done, type(again), again.code) == (None, Refused, "stale")


@pytest.mark.parametrize("claw", ["chance", "skill"])
@pytest.mark.parametrize("last", ["claw yellow sorry", "end"])
async def test_undo_never_crosses_a_claw_attempt_or_the_end_of_a_turn(home, claw, last):
    host = await home.create(settings={"claw": claw}, **CLAW)
    assert not (await host.play("roll", "move red large b1", last))["can_undo"]
    assert (await refused(host.undo())).code == "illegal"


async def test_a_restart_resumes_exactly_mid_turn_and_can_still_undo(home):
    host = await home.create(seats=["human", "open"], **WALL)
    guest = await host.guest()
    await host.play("roll", "move red large c1")
    await host.undo()
    before = await host.play("move red large b1"), await guest.look()
    await home.restart()
    assert (await host.look(), await guest.look()) == before
    assert actions(await host.undo()) == ["roll 3 wall"]


async def test_the_table_holds_only_recent_events_and_the_rest_come_in_pages(home):
    host = await home.create(**WALL)
    await host.play("roll", "move red large b1", "end", "roll", "move yellow large e6", "end")
    await host.play(*["roll", "end"] * 12, "roll", "move red large c1")
    table, states = await host.undo(), (await host.record()).states()
    first, rest = await host.ask("history", start=0, count=10), await host.ask("history", start=10, count=200)
    events = first["events"] + rest["events"]
    assert table["events"] == events[-RECENT_EVENTS:] != events
    assert [first["view"]] + [event["view"] for event in events] == [state.view() for state in states]
    assert (rest["view"], rest["steps"]) == (states[10].view(), 31)
    assert [event["turn"] for event in events[:8]] == [1, 1, 1, 2, 2, 2, 3, 3]
    assert (await host.ask("history", start=10**30, count=9))["events"] == []


@pytest.mark.parametrize(
    ("gesture", "rule"),
    [
        ("move red large b1", None),
        ("move red large", None),
        ("wall a2-a3", None),
        ("move red small1", "not_tagged"),
        ("move yellow large", "not_your_pawn"),
        ("move red large e5", "too_far"),
        ("move red large home", "same_space"),
        ("wall a1-b1", "no_white_wall"),
        ("wall a2-a3 a4-b4", "slot_taken"),
        ("claw yellow", "wrong_red_face"),
        ("end", "leave_home"),
        ("roll", "already_rolled"),
        ("", "notation"),
    ],
)
async def test_a_gesture_is_explained_without_being_played(home, gesture, rule):
    host = await home.create(**WALL)
    await host.play("roll")
    refusal = (await host.stranger().ask("why", action=gesture))["refusal"]
    assert (refusal and Refused(refusal).rule) == rule
    assert (await host.look())["version"] == 1


async def test_a_walled_in_pawn_is_said_to_be_stuck(home):
    host = await home.create(barricades=True, **WALL)
    await host.play("roll", "wall a2-a3 a1-b1")
    assert (await host.ask("why", action="move red large"))["refusal"]["rule"] == "stuck"


def test_every_rule_that_a_gesture_can_break_has_simple_words():
    typed_only = {"grip_first", "already_rolled", "no_attempt", "not_on_dice", "certain_grip", "not_playing"}
    simple_already = {"game_over", "wrong_red_face", "out_of_reach"}
    simple = {
        key.partition(".")[2].removesuffix("_simple") for key in read_phrases("en") if key.endswith("_simple")
    }
    assert {rule.name.lower() for rule in Refusal if rule} - simple <= typed_only | simple_already


async def test_rolls_are_counted_against_the_odds_of_the_tables_own_dice(home):
    host = await home.create(settings={"claw": "skill"}, blue_die=[2, 2, 2, 3], red_die=["claw"])
    pips = (await host.play("roll", "claw yellow sorry", "dropped"))["events"][0]["details"]["blue"]
    mine, theirs = (await host.ask("rolls"))["seats"]
    assert theirs == []
    assert {(die["die"], f["face"]): (f["count"], f["expected"]) for die in mine for f in die["faces"]} == {
        ("blue", "2"): (pips == 2, 0.75),
        ("blue", "3"): (pips == 3, 0.25),
        ("red", "claw"): (1, 1),
        ("claw", "held"): (0, 0.75),
        ("claw", "dropped"): (1, 0.25),
    }


async def test_shakin_rolls_are_counted_die_by_die(home):
    host = await home.create("shakin")
    await host.finish()
    told = [event["details"] for event in (await host.ask("history", start=0, count=500))["events"]]
    rolls = [each for each in told if each["kind"] == "roll" and not each["seat"]]
    faces = [die["face"] for roll in rolls for die in roll["dice"]]
    counted = {die["die"]: die for die in (await host.ask("rolls"))["seats"][0]}
    blank = next(face for face in counted["regular"]["faces"] if face["face"] == "blank")
    assert (counted["blue"]["throws"], counted["regular"]["throws"]) == (len(rolls), len(faces))
    assert (blank["count"], blank["expected"]) == (
        faces.count("blank"),
        pytest.approx(len(faces) / 3, abs=1e-3),
    )
