"""A household's file, between a server and the app."""

import json

import pytest

from sorrybox.tables.service import Caller
from tests.app.rows import Rows
from tests.tables.devices import WINNING_MOVES, Home, actions, refused
from tests.tables.household.families import Family, new_id, result, win

pytestmark = pytest.mark.anyio


@pytest.fixture
async def app():
    async with Home(rows=Rows()) as home:
        yield await Family.of(home, "Ada", "Bo", caller=Caller())


async def seat_at(family, table_id):
    return family.home.device(table_id, (await family.look())["token"])


async def test_a_household_goes_to_a_server_and_back_unchanged_and_twice_adds_nothing(app, home):
    await win(await app.table("Ada", "Bo"))
    unfinished = await app.table("Bo", "Ada")
    await unfinished.play("roll")
    await app.call(
        "share", entries=[{"topic": f"{app.ids['Ada']}.stars", "id": "one", "rank": 3, "text": "3"}]
    )
    file, server = await app.backup(), await Family.of(home)
    assert await server.restore(file) == (1, ["restored"] * 2)
    assert await server.restore(file) == (0, ["held"] * 2)
    back = await server.backup()
    assert {**back, "games": None} == {**file, "games": None}
    assert await server.call("scores") == await app.call("scores")
    lists = [
        {id: {**line, "token": ""} for id, line in (await each.listed()).items()} for each in (app, server)
    ]
    assert lists[0] == lists[1]
    assert await app.restore(back) == (0, ["held"] * 2)
    assert await app.backup() == file

    # A game that is finished in both places is still one game.
    for device in (unfinished, await seat_at(server, unfinished.id)):
        await device.play(*WINNING_MOVES)
    await server.restore(await app.backup())
    assert await server.podium() == [("Ada", 1, 2), ("Bo", 1, 2)]


async def test_namesakes_become_one_member_even_after_a_change_of_name(app, home):
    server = await Family.of(home, "ada", "Cleo")
    await win(await app.table("Ada", "Bo"))
    await win(await server.table("ada", "Cleo"))
    await app.call(
        "share", entries=[{"topic": f"{app.ids['Ada']}.stars", "id": "one", "rank": 3, "text": "3"}]
    )
    await server.restore(file := await app.backup())
    await server.put("Addie", was="ada")
    await server.call("remove_member", member=app.ids["Bo"])
    await server.restore(file)
    await app.restore(await server.backup())
    assert await server.podium() == await app.podium() == [("Addie", 2, 2), ("Cleo", 0, 1)]
    assert [entry["topic"] for entry in (await server.look())["entries"]] == [f"{server.ids['ada']}.stars"]


async def test_a_game_moves_on_or_is_kept_twice_and_no_other_households_is_touched(app, home):
    host, server, others = await app.table("Ada", "Bo"), await Family.of(home), await Family.of(home)
    await host.play("roll")
    await server.restore(await app.backup())
    further = actions(await host.play(WINNING_MOVES[0]))
    assert await server.restore(file := await app.backup()) == (0, ["restored"])
    there = await seat_at(server, host.id)
    assert actions(await there.look()) == further
    await there.undo()
    await there.play("move red large a2")
    for family, count in ((server, 2), (others, 1)):
        assert [(await family.restore(file))[1] for _ in range(2)] == [["restored"], ["held"]]
        assert len(await family.listed()) == count
    assert host.id not in await others.listed()
    assert actions(await there.look()) == [further[0], "move red large a2"]
    assert (await others.call("backup_games", tables=[host.id]))["rows"] == []


@pytest.mark.parametrize("copy_first", [False, True])
async def test_a_game_that_went_two_ways_breeds_no_more_copies_and_counts_once(app, home, copy_first):
    host, server = await app.table("Ada", "Bo"), await Family.of(home)
    await host.play("roll")
    await server.restore(await app.backup())
    await (await seat_at(server, host.id)).play("move red large a2")
    await host.play(WINNING_MOVES[0])
    for _ in range(3):
        await server.restore(await app.backup())
        file = await server.backup()
        file["games"].sort(key=lambda game: (game["id"] == host.id) == copy_first)
        await app.restore(file)
    assert [len(await family.listed()) for family in (app, server)] == [2, 2]

    (copy,) = set(await server.listed()) - {host.id}
    for table in (host, await seat_at(server, copy)):
        await table.play(*WINNING_MOVES[1:])
    await server.restore(await app.backup())
    assert await server.podium() == [("Ada", 1, 1), ("Bo", 0, 1)]


async def test_a_file_neither_foresees_a_servers_dice_nor_moves_for_its_guests(home):
    family, relatives = await Family.of(home, "Ada"), await Family.of(home, "Bo")
    host = await family.table({"kind": "open"}, "Ada")
    await (await host.guest("Bo")).ask("sit_as", key=relatives.key)
    file, seed = await family.backup(), (await home.service.table(host.id)).setup.seed
    assert not any(secret in json.dumps(file) for secret in (seed, relatives.ids["Bo"], relatives.key[:32]))
    file["games"][0]["actions"] = "roll 12 wall"
    assert await family.restore(file) == (0, ["restored"])
    assert (await host.look())["steps"] == 0
    (copy,) = set(await family.listed()) - {host.id}
    assert (await home.service.table(copy)).setup.seed not in file["games"][0]["head"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"ubuild"', '"chess"'),
        ('"speed":"instant"', '"speed":7'),
        ('"bot":null', '"bot":"os:system"'),
        ('"given_name":"Ada"', '"given_name":"\\u0007"'),
        ('"color":"red"', '"color":"blue"'),
        ('"wins":0', f'"wins":{10**30}'),
        ('"given_name":"Ada"', '"given_name":"\\ud800"'),
        ('"seed":"', '"seed":"x'),
        ('"updated":', '"updated":-'),
        ('{"at_home"', "[" * 5000),
    ],
)
async def test_a_game_that_makes_no_sense_is_passed_over(app, old, new):
    await app.table("Ada", "Bo")
    (game,) = (await app.backup())["games"]
    assert old in game["head"]
    async with Home() as home:
        games = [game | {"head": game["head"].replace(old, new)}, game | {"actions": "end"}, game]
        answer = await (await Family.of(home)).call("restore_games", games=games)
    assert answer["fates"] == ["unreadable", "unreadable", "restored"]


async def test_a_part_with_a_bad_result_is_refused_whole(app):
    sound = result(*app.ids.values())
    for bad in (
        sound | {"winner": 2},
        sound | {"month": "../../x"},
        sound | {"id": "/" * 32},
    ):
        await refused(app.call("restore_household", results=[sound, bad]))
    assert (await app.call("scores"))["all_time"]["games"] == 0


async def test_players_who_are_unknown_here_count_as_visitors(app):
    await app.call("restore_household", results=[result(app.ids["Bo"], new_id())])
    await app.call("restore_household", results=[result(None, seats=[{"bot": "from the future"}])])
    seats = [each["seats"] for each in (await app.call("scores"))["latest"]]
    assert seats == [[{"member": app.ids["Bo"]}, {"name": ""}], [{"name": ""}]]
