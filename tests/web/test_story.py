"""Events, choices, undo, refused gestures and roll counts."""

import pytest
from sorrybox.tables.snapshot import RECENT_EVENTS

from sorrybox.games.ubuild.rules import Refusal
from sorrybox.records.record import Record
from sorrybox.tables import why
from tests.web.serving import Visitor, refusal

WALL = {"blue_die": [3], "red_die": ["wall"]}
CLAW = {"blue_die": [3], "red_die": ["claw"]}


def test_choices_are_the_legal_actions_ready_to_draw(client):
    table = Visitor.create(client, barricades=True, **WALL).play("roll")
    moves, walls = table["choices"]["moves"], table["choices"]["walls"]
    drawn = [move["action"] for move in moves] + [f"wall {a} {b}" for a in walls for b in walls[a]]
    assert sorted(drawn) == sorted(table["legal"])
    assert next((move["route"], move["cost"]) for move in moves if move["to"] == "c1") == (
        ["a1", "b1", "c1"],
        2,
    )


def test_undo_walks_back_to_the_roll_and_no_further(client):
    host = Visitor.create(client, **WALL)
    assert refusal(host.undo()) == (422, "illegal")
    rolled = host.play("roll")
    assert host.play("move red large b1", "wall a2-a3 e5-f5")["can_undo"]
    host.undo().raise_for_status()
    back = host.undo().json()
    assert back == rolled | {"version": 5, "revision": 5}
    assert refusal(host.undo()) == (422, "illegal")
    assert host.play("move red large c1")["events"][-1]["to"] == "c1"
    assert Record.parse(host.record()).actions == ("roll 3 wall", "move red large c1")


def test_undo_is_for_the_seat_in_turn_and_acts_once(client):
    host = Visitor.create(client, seats=["human", "open"], **WALL)
    guest = host.guest()
    version = host.play("roll", "move red large b1", "wall a2-a3 e5-f5")["version"]
    assert refusal(guest.undo()) == (403, "forbidden")
    assert [host.send("POST", "/undo", version=version).status_code for _ in range(2)] == [200, 409]


@pytest.mark.parametrize("claw", ["chance", "skill"])
@pytest.mark.parametrize("last", ["claw yellow sorry", "end"])
def test_undo_never_crosses_a_claw_attempt_or_the_end_of_a_turn(client, claw, last):
    host = Visitor.create(client, settings={"claw": claw}, **CLAW)
    assert not host.play("roll", "move red large b1", last)["can_undo"]
    assert refusal(host.undo()) == (422, "illegal")


def test_the_table_holds_only_recent_events_and_the_rest_come_in_pages(client):
    host = Visitor.create(client, **WALL)
    host.play("roll", "move red large b1", "end", "roll", "move yellow large e6", "end")
    table = host.play(*["roll", "end"] * 12)
    states = Record.parse(host.record()).states()
    first, rest = host.get("/events", count=10), host.get("/events", start=10)
    events = first["events"] + rest["events"]
    assert table["events"] == events[-RECENT_EVENTS:] != events
    assert [first["view"]] + [event["view"] for event in events] == [state.view() for state in states]
    assert (rest["view"], rest["steps"]) == (states[10].view(), 30)
    assert [event["turn"] for event in events[:8]] == [1, 1, 1, 2, 2, 2, 3, 3]
    assert host.get("/events", start=10**30)["events"] == []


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
        ("", "notation"),
    ],
)
def test_a_gesture_is_explained_without_being_played(client, gesture, rule):
    host = Visitor.create(client, **WALL)
    host.play("roll")
    answer = host.stranger().get("/why", action=gesture)
    assert (answer["legal"], answer["rule"], bool(answer["detail"])) == (not rule, rule, bool(rule))
    assert host.get()["version"] == 1


def test_a_walled_in_pawn_is_said_to_be_stuck(client):
    host = Visitor.create(client, barricades=True, **WALL)
    host.play("roll", "wall a2-a3 a1-b1")
    assert host.get("/why", action="move red large")["rule"] == "stuck"


def test_every_rule_that_a_gesture_can_break_has_simple_words():
    typed_only = {"grip_first", "already_rolled", "no_attempt", "not_on_dice", "certain_grip", "not_playing"}
    simple_already = {"none", "game_over", "wrong_red_face", "out_of_reach"}
    assert {rule.name.lower() for rule in Refusal if rule} - set(why.SIMPLER) <= typed_only | simple_already


def test_rolls_are_counted_against_the_odds_of_the_tables_own_dice(client):
    host = Visitor.create(client, settings={"claw": "skill"}, blue_die=[2, 2, 2, 3], red_die=["claw"])
    pips = host.play("roll", "claw yellow sorry", "dropped")["events"][0]["blue"]
    mine, theirs = host.get("/rolls")["seats"]
    counts = {
        (die["die"], f["face"]): (f["count"], f["expected"]) for die in mine["dice"] for f in die["faces"]
    }
    assert theirs == {"dice": []}
    assert counts == {
        ("blue", "2"): (pips == 2, 0.75),
        ("blue", "3"): (pips == 3, 0.25),
        ("red", "claw"): (1, 1),
        ("claw", "held"): (0, 0.75),
        ("claw", "dropped"): (1, 0.25),
    }


def test_shakin_rolls_are_counted_die_by_die(client):
    host = Visitor.create(client, "shakin")
    host.finish()
    rolls = [
        each
        for each in host.get("/events", count=500)["events"]
        if each["kind"] == "roll" and not each["seat"]
    ]
    faces = [die["face"] for roll in rolls for die in roll["dice"]]
    counted = {die["die"]: die for die in host.get("/rolls")["seats"][0]["dice"]}
    blank = next(face for face in counted["regular"]["faces"] if face["face"] == "blank")
    assert (counted["blue"]["throws"], counted["regular"]["throws"]) == (len(rolls), len(faces))
    assert (blank["count"], blank["expected"]) == (
        faces.count("blank"),
        pytest.approx(len(faces) / 3, abs=1e-3),
    )
