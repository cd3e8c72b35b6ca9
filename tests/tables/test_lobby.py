"""Defaults, lists of tables, imports and deletion."""

import asyncio

import pytest

from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.support.catalogue import english
from sorrybox.tables import tokens
from sorrybox.tables.service import Caller
from tests.tables.devices import HOME_KEY, names, refused, upload

pytestmark = pytest.mark.anyio

TYPED = """
game = "ubuild"
names = ["Ada", "Bo"]
turns = ["roll 3 wall; wall b2-c2 e5-e6; move red large c2; end", "roll 2 claw"]
"""


class Elsewhere(Caller):
    at_home = False


async def test_everything_that_set_up_offers_can_be_played(home):
    defaults = await home.device().call("defaults")
    assert set(defaults["games"]) == {"shakin", "ubuild"}
    for name, game in defaults["games"].items():
        assert make_game(name, game["options"]) == make_game(name, {})
        for bot in defaults["bots"]:
            table = await (await home.create(name, ["human", bot, bot])).look()
            assert [seat["color"] for seat in table["seats"]] == game["colors"]["3"]


@pytest.mark.parametrize(
    ("call", "wish"), [("create", {"game": "ubuild"}), ("import_record", {"file": upload(TYPED)})]
)
async def test_asking_twice_for_a_table_makes_one(home, call, wish):
    device, token = home.device(), tokens.new_token()
    made = await asyncio.gather(*(device.call(call, token=token, **wish) for _ in range(2)))
    await home.restart()
    made.append(await device.call(call, token=token, **wish))
    assert [each["id"] for each in made] == [*await home.listed(token)] * 3


async def test_a_device_lists_only_its_own_tables_newest_first(home):
    first, second = await home.create("shakin"), await home.create(seats=["human", "open"])
    await home.create()
    guest = await second.guest("Bo")
    await first.finish()
    mine = await home.listed(guest.token, first.token, "made-up")
    assert [(table["id"], table["token"], table["host"], table["status"]) for table in mine.values()] == [
        (first.id, first.token, True, "over"),
        (second.id, guest.token, False, "playing"),
    ]
    assert names(mine[second.id]) == ["Red", "Bo"]
    assert (await home.listed(guest.token, second.token))[second.id]["token"] == second.token
    assert await home.listed() == await home.listed(home_key="") == await home.listed(home_key="guess") == {}


@pytest.mark.parametrize("restart", [False, True])
async def test_the_home_key_finds_this_machines_tables_and_no_others(home, restart):
    kept, lost, theirs = await home.create(), await home.create(), await home.create(caller=Elsewhere())
    if restart:
        await home.restart()
    found = await home.listed(kept.token, home_key=HOME_KEY)
    assert theirs.id not in found
    assert found[kept.id]["token"] == kept.token
    assert (await lost.stranger(found[lost.id]["token"]).play("roll"))["version"] == 1
    assert (await lost.look())["me"]["host"]


async def test_only_the_creator_deletes_a_table(home):
    host = await home.create(seats=["human", "open"])
    guest = await host.guest()
    assert (await refused(host.stranger().ask("delete"))).code == "no_token"
    assert (await refused(guest.ask("delete"))).code == "forbidden"
    await asyncio.gather(host.ask("delete"), host.ask("delete"))
    assert await host.ask("delete") is await guest.ask("leave") is None
    assert (await refused(host.look())).code == "not_found"
    assert await home.listed(host.token, guest.token) == {}


async def test_a_typed_record_is_played_on_from_mid_turn(home):
    table = await (await home.imported(TYPED, seats=["easy", "human"])).play("move yellow large e6")
    assert (names(table), [seat["kind"] for seat in table["seats"]]) == (["Ada", "Bo"], ["bot", "human"])
    assert (table["turn"], table["steps"]) == (2, 6)
    assert table["dice"] == {"commitment": None, "seed": None}


async def test_a_finished_record_comes_back_unchanged(home):
    host = await home.create("shakin", ["human", "easy"])
    table, text = await host.finish(), (await host.ask("record"))["text"]
    again = await home.imported(text)
    assert Record.parse(text).seats == ("human", "easy")
    assert (await again.ask("record"))["text"] == text
    assert ((back := await again.look())["dice"], back["seats"]) == (table["dice"], table["seats"])


async def test_play_never_goes_on_from_a_seed_that_the_importer_knows(home):
    host = await home.create("shakin")
    await host.finish()
    whole = await host.record()
    for kept in (0, 1):
        again = await home.imported(
            Record(whole.game, whole.actions[:kept], dice_seed=whole.dice_seed).dumps()
        )
        if (await again.look())["winner"] is None:
            await again.finish()
            assert (await again.record()).dice_seed != whole.dice_seed


@pytest.mark.parametrize(
    ("record", "wish", "cause"),
    [
        ("", {}, "empty"),
        (TYPED.replace("large c2", "large f5"), {}, "turn 1"),
        (TYPED, {"seats": ["human"] * 3}, "3 seats"),
    ],
)
async def test_a_bad_record_is_refused_with_its_cause(home, record, wish, cause):
    refusal = await refused(home.imported(record, **wish))
    assert (refusal.code, cause in refusal.text) == ("invalid", True)


async def test_awkward_names_do_not_keep_a_record_from_opening(home):
    host = await home.imported(TYPED.replace("Ada", "A" * 100).replace("Bo", r"B\u001b"))
    assert [english(seat["name"]) for seat in (await host.look())["seats"]] == ["A" * 40, r"B\x1b"]


async def test_inviting_needs_a_server(home):
    assert "server" in (await refused((await home.create()).ask("invitation"))).text


@pytest.mark.parametrize(("claw", "usual"), [("chance", "skill"), ("skill", "chance")])
async def test_a_record_remembers_how_the_claw_was_played(home, claw, usual):
    host = await home.create(settings={"claw": claw})
    for record, played in [((await host.ask("record"))["text"], claw), (TYPED, usual)]:
        again = await home.imported(record, settings={"claw": usual})
        assert (await again.look())["settings"]["claw"] == played


async def test_a_name_with_nothing_to_see_is_no_name(home):
    host = await home.create(seats=[{"kind": "human", "name": "\u200b"}, "open"])
    await host.guest("\u2060 \u3164")
    assert names(await host.look()) == ["Red", "Yellow"]
