"""The coach's routes."""

import pytest

from sorrybox import Record, win_chances
from sorrybox.web import coach
from tests.web.serving import TINY_MAZE, Visitor, refusal

SPRINT = {"maze": TINY_MAZE, "blue_die": [8], "red_die": ["wall"]}


def test_hints_and_chances_are_refused_until_the_table_switches_them_on(client):
    host = Visitor.create(client, **SPRINT)
    table, watcher = host.play("roll"), host.stranger()
    for route, setting in (("/hint", "hints"), ("/chances", "win_bar")):
        assert refusal(host.send("GET", route)) == (403, "forbidden")
        host.send("PATCH", "/settings", **{setting: True}).raise_for_status()
        assert watcher.get()["settings"][setting]
        assert watcher.get(route)["version"] == table["version"]


def test_chances_are_those_of_the_position(client):
    host = Visitor.create(client, "shakin", ["human"] * 3, {"win_bar": True})
    host.play("roll")
    assert host.get("/chances")["chances"] == list(win_chances(Record.parse(host.record()).states()[-1]))


def test_a_hint_can_be_played_and_the_review_waits_for_the_end(client, monkeypatch):
    host = Visitor.create(client, settings={"hints": True}, **SPRINT)
    assert refusal(host.send("GET", "/hint")) == (409, "conflict")
    host.play("roll")
    assert refusal(host.send("GET", "/review")) == (409, "conflict")
    assert host.play(*(step["action"] for step in host.get("/hint")["actions"]))["winner"] == 0
    assert refusal(host.send("GET", "/hint")) == (409, "conflict")
    assert [player["result"] for player in host.stranger().get("/review")["players"]] == pytest.approx([1, 0])
    monkeypatch.setattr(coach, "LONGEST_REVIEW", 0)
    assert "sorrybox review" in host.send("GET", "/review").json()["detail"]
