"""The coach at a table."""

import asyncio

import pytest

from sorrybox import Record, Shakin, UBuild, win_chances
from sorrybox.support.catalogue import english
from sorrybox.tables import tokens
from sorrybox.tables.use_cases import coach
from tests.bots.games import NAMES, played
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


async def second_thought(host, action):
    return await host.ask("second_thought", action=action, version=(await host.look())["version"])


async def test_the_tutor_weighs_the_whole_turn_and_plays_nothing(home):
    host = await home.create(settings={"hints": True}, **QUICK_WIN)
    table = await host.play("roll", "move red large b1")
    assert english((await second_thought(host, "end"))["doubt"]) == "You can win this turn!"
    assert (await second_thought(host, "wall c3-c4 c2-c3"))["doubt"] is None
    assert (await refused(second_thought(host, "claw yellow sorry"))).code == "illegal"
    assert (await refused(host.ask("second_thought", action="end", version=0))).code == "stale"
    assert await host.look() == table
    await host.ask("settings", settings={"hints": False})
    assert (await refused(second_thought(host, "end"))).code == "forbidden"


async def test_the_tutor_doubts_a_claw_that_helps_and_passes_the_turn_of_a_hint(home):
    opening = Record(UBuild(), ["roll 3 claw", "move red large d1"]).dumps()
    host = await home.imported(opening, settings={"hints": True})
    assert "There is a better turn" in english((await second_thought(host, "claw yellow sorry"))["doubt"])
    await host.undo()
    *moves, last = (step["action"] for step in (await host.ask("hint"))["actions"])
    await host.play(*moves)
    assert await second_thought(host, last) == {"doubt": None, "is_good": True}


async def test_a_seat_may_have_hints_of_its_own(home):
    host = await home.create(settings={"hints_for": ["red"]}, **QUICK_WIN)
    await host.play("roll", "move red large b1")
    assert (await host.ask("hint"))["actions"]
    await host.play("end", "roll")
    assert (await refused(host.ask("hint"))).code == "forbidden"


async def copied(device, step, token=None):
    copy = device.home.device(token=token or tokens.new_token())
    copy.id = (await device.call("play_on", table=device.id, token=copy.token, step=step))["id"]
    return copy


async def test_a_turn_is_tried_again_with_its_roll_in_a_copy_that_is_made_once(home):
    record = played(UBuild(maze="pocket"), "easy", "normal")
    host = await home.imported(record.dumps(), seats=["human", "normal"])
    before = await host.look(), await host.ask("record")
    step = max(n for n, state in enumerate(record.states()) if state.player == 0 and state.is_chance) + 1
    copy = await copied(host.stranger(), step)
    table = await copy.look()
    assert (await copy.record()).actions == record.actions[:step]
    assert [(english(seat["name"]), seat["bot"]) for seat in table["seats"]] == [
        ("Ada", None),
        ("Bo", "normal"),
    ]
    assert (table["settings"]["hints"], table["can_undo"], table["dice"]["commitment"]) == (True, False, None)
    await copy.play((await copy.ask("hint"))["actions"][0]["action"])
    assert (await copied(host, step, copy.token)).id == copy.id != host.id
    await home.restart()
    assert (await copy.look())["steps"] > step
    assert [(await device.look())["is_copy"] for device in (host, copy)] == [False, True]
    assert (await home.listed(copy.token))[copy.id]["is_copy"]
    assert (await host.look(), await host.ask("record")) == before


async def test_a_copy_has_new_dice_and_no_hints_while_its_game_is_on(home):
    host = await home.create("shakin", ["human", "open"])
    await host.guest()
    await host.play("roll")
    copy = await copied(host, 0)
    table = await copy.look()
    assert table["dice"]["commitment"] not in (None, (await host.look())["dice"]["commitment"])
    assert (table["me"]["seats"], table["settings"]["hints"]) == ([0, 1], False)


async def test_a_copy_keeps_a_starting_position_and_never_parts_a_claw_from_its_grip(home):
    start = UBuild().arrange({"pawns": {"yellow": {"large": "e6"}}})
    actions = ("roll 3 claw", "claw yellow home", "held")
    host = await home.imported(Record(UBuild(), actions, NAMES[:2], start=start).dumps())
    record = await (await copied(host, 2)).record()
    assert (record.start, record.actions) == (start, actions[:1])


async def test_there_is_no_copy_of_a_game_that_is_over_or_of_steps_that_it_lacks(home):
    record = played(Shakin(), "random")
    host = await home.imported(record.dumps())
    for step in (len(record.actions), len(record.actions) + 1):
        assert (await refused(copied(host, step))).text == "There is nothing left to play from that step."
