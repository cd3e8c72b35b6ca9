"""The coach at a table."""

import asyncio

import pytest

from sorrybox import win_chances
from sorrybox.tables.use_cases import coach
from tests.tables.devices import QUICK_WIN, WINNING_MOVES, refused, until

pytestmark = pytest.mark.anyio


async def test_hints_and_chances_are_refused_until_the_table_switches_them_on(home):
    host = await home.create(**QUICK_WIN)
    table, watcher = await host.play("roll"), host.stranger()
    for call, setting in (("hint", "hints"), ("chances", "win_bar")):
        assert (await refused(host.ask(call))).code == "forbidden"
        await host.ask("settings", settings={setting: True})
        assert (await watcher.ask(call))["version"] == table["version"]


async def test_chances_are_those_of_the_position(home):
    host = await home.create("shakin", ["human"] * 3, {"win_bar": True})
    await host.play("roll")
    assert (await host.ask("chances"))["chances"] == list(win_chances((await host.record()).states()[-1]))


async def test_a_hint_can_be_played_and_the_review_waits_for_the_end(home, monkeypatch):
    host = await home.create(settings={"hints": True}, **QUICK_WIN)
    assert (await refused(host.ask("hint"))).code == "conflict"
    await host.play("roll")
    assert (await refused(host.ask("review"))).code == "conflict"
    assert (await host.play(*(step["action"] for step in (await host.ask("hint"))["actions"])))["winner"] == 0
    assert (await refused(host.ask("hint"))).code == "conflict"
    review = await host.stranger().ask("review")
    assert [player["result"] for player in review["players"]] == pytest.approx([1, 0])
    monkeypatch.setattr(coach, "LONGEST_REVIEW", 0)
    assert "sorrybox review" in (await refused(host.ask("review"))).text


async def test_an_abandoned_review_stops_and_the_next_asker_gets_one(home, monkeypatch):
    host, pauses, reviewing = await home.create(**QUICK_WIN), [], coach.reviewing
    await host.play("roll", *WINNING_MOVES)

    def endless(record):
        while True:
            yield pauses.append(None) or 0.0

    monkeypatch.setattr(coach, "reviewing", endless)
    asking = asyncio.create_task(host.ask("review"))
    await until(lambda: pauses)
    monkeypatch.setattr(coach, "reviewing", reviewing)
    host.hang_up()
    assert (await host.stranger().ask("review"))["winner"] == 0
    stopped_at = len(pauses)
    await asyncio.sleep(0.05)
    assert len(pauses) == stopped_at
    asking.cancel()
