"""Results: counted once, with the win, and only when they should be."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from sorrybox.tables.household import scores
from sorrybox.tables.store import Change, Filing
from tests.app.rows import Rows
from tests.tables.devices import WINNING_MOVES, Home, names, refused
from tests.tables.household.families import Family, new_id, result, win

pytestmark = pytest.mark.anyio


async def test_a_win_is_stored_with_its_step_and_outlives_its_table(home, monkeypatch):
    family, saves = await Family.of(home, "Ada", "Bo", "Cleo"), []
    host = await family.table("bo", "Ada")
    save = home.service.store.save
    monkeypatch.setattr(home.service.store, "save", lambda *writes: saves.append(writes) or save(*writes))
    await win(host)
    assert [{type(write) for write in writes} for writes in saves] == [{Change}] * 4 + [{Change, Filing}]
    await host.ask("settings", settings={"speed": "slow"})
    await host.ask("delete")
    await home.restart()
    for period in ("this_month", "all_time"):
        assert await family.podium(period, "place", "won", "played") == [
            ("Bo", 1, 1, 1),
            ("Ada", 2, 0, 1),
            ("Cleo", 2, 0, 0),
        ]


async def test_a_series_is_counted_with_no_household_and_a_new_player_starts_at_nought(home):
    family = await Family.of(home)
    host = await family.table("Ada", "Bo")
    for games in (1, 2):
        await win(host)
        assert (await host.stranger().ask("series"))["wins"] == [games, 0]
        host.id = (await host.ask("rematch"))["id"]
    await host.ask("open_seat", seat=0)
    await host.guest("Cleo")
    assert (await host.ask("series"))["wins"] == [0, 0]
    assert (await family.call("scores"))["latest"] == []


async def test_a_rematch_counts_and_an_opened_record_does_not(home):
    family = await Family.of(home, "Ada", "Bo")
    host = await family.table("Ada", "Bo")
    await host.play("roll")
    opened = await home.imported((await host.record()).dumps())
    assert (await opened.ask("sit_as", key=family.key))["members"] == list(family.ids.values())
    await opened.play(*WINNING_MOVES)
    assert await family.podium() == [("Ada", 0, 0), ("Bo", 0, 0)]
    assert (await opened.ask("series"))["wins"] == [0, 0]
    opened.id = (await opened.ask("rematch"))["id"]
    await win(opened)
    assert await family.podium() == [("Ada", 1, 1), ("Bo", 0, 1)]


async def test_a_copy_to_try_again_does_not_count(home):
    family = await Family.of(home, "Ada", "Bo")
    host = await family.table("Ada", "Bo")
    await (await home.service.table(host.id)).rearrange(lambda seating: replace(seating, is_copy=True))
    await win(host)
    assert ((await family.call("scores"))["latest"], (await host.ask("series"))["wins"]) == ([], [0, 0])


async def test_beating_bots_only_breaks_ties_and_evened_games_are_marked(home):
    family = await Family.of(home, "Ada", "Bo", "Cleo")
    for _ in range(2):
        await win(await family.table("Bo", {"kind": "easy"}))
    await win(await family.table("Cleo", "Ada"))  # with loaded dice
    podium = await family.podium("all_time", "place", "won", "evened", "beat_bots")
    assert podium == [("Cleo", 1, 1, 1, 0), ("Bo", 2, 0, 0, 2), ("Ada", 3, 0, 0, 0)]


async def test_head_to_head_keeps_evened_games_apart(home):
    family = await Family.of(home, "Ada", "Bo")
    host = await home.create("shakin", [{"kind": "human", "name": name} for name in family.ids])
    pair = (await host.ask("sit_as", key=family.key))["members"]
    winner = (await host.finish())["winner"]
    await win(await family.table(*list(family.ids)[:: -1 if winner else 1]))
    duel = {"winner": pair[winner], "loser": pair[1 - winner], "won": 2, "evened": 1}
    assert (await family.call("scores"))["all_time"]["duels"] == [duel]
    for game, wins in (("shakin", [1 - winner, winner]), ("ubuild", [0, 0])):
        assert (await family.call("wins_between", game=game, members=pair))["wins"] == wins


@pytest.mark.parametrize(
    ("rules", "settings", "is_marked"),
    [
        ('{"blue_die": [12], "red_die": ["wall"], "claw_chance": 0.5}', {}, False),
        ('{"blue_die": [12], "red_die": ["wall"]}', {"hints_for": ["red"]}, True),
        ('{"blue_die": [12]}', {}, True),
        *((text, {}, True) for text in (None, "[", "[1]", '{"blue_die": 12}')),
    ],
)
async def test_a_game_by_the_house_rules_is_an_ordinary_one(rules, settings, is_marked):
    async with Home() as home:
        family = await Family.of(home, "Ada", "Bo")
        await family.call("share", entries=[{"topic": "house.rules", "id": "", "rank": 1, "text": rules}])
        await win(await family.table("Ada", "Bo", settings=settings))
        assert await family.podium("all_time", "won", "evened") == [("Ada", 1, is_marked), ("Bo", 0, 0)]
        learnt = await family.call("wins_between", game="ubuild", members=list(family.ids.values()))
        assert learnt["wins"] == [not is_marked, 0]


async def test_members_who_are_renamed_or_removed_mid_game_keep_their_results(home):
    family = await Family.of(home, "Ada", "Bo")
    host = await family.table("Ada", "Bo")
    await family.put("Addie", was="Ada")
    await family.put("ada")
    await host.ask("sit_as", key=family.key)  # as a page does whenever it opens the table
    await family.call("remove_member", member=family.ids["Bo"])
    await win(host)
    assert await family.podium() == [("Addie", 1, 1), ("ada", 0, 0)]
    assert (await family.call("scores"))["all_time"]["duels"] == []
    await family.put("Bo")
    assert ("Bo", 0, 1) in await family.podium()


async def test_a_members_new_name_reaches_their_rematch_and_their_games_under_way(home):
    family = await Family.of(home, "Ada", "Bo")
    finished, going = await family.table("Ada", "bo"), await family.table("Nana", "Ada")
    await win(finished)
    await family.put("Addie", was="Ada")
    again = home.device((await finished.ask("rematch"))["id"], finished.token)
    for host, seats in ((finished, ["Ada", "bo"]), (going, ["Nana", "Addie"]), (again, ["Addie", "bo"])):
        await host.ask("sit_as", key=family.key)
        assert names(await host.look()) == seats
    await win(again)
    assert (await again.ask("series"))["wins"] == [2, 0]
    assert await family.podium() == [("Addie", 2, 2), ("Bo", 0, 2)]


async def test_a_seat_that_is_renamed_counts_for_whoever_has_the_new_name(home):
    family = await Family.of(home, "Ada", "Bo")
    for typed in (["Bo", "Ada"], ["Nana"], ["ADA"]):
        host = await family.table("Ada", "Bo")
        for seat, name in enumerate(typed):
            await host.ask("rename", seat=seat, name=name)
            await host.ask("sit_as", key=family.key)
        await win(host)
    assert await family.podium() == [("Ada", 1, 2), ("Bo", 1, 3)]


async def test_two_households_at_one_table_each_count_their_own(home):
    ours, theirs = await Family.of(home, "Ada", "Bo"), await Family.of(home, "Bo")
    host = await ours.table("Ada", {"kind": "open"})
    guest = await host.guest("Bo")
    assert (await guest.ask("sit_as", key=theirs.key))["members"] == [None, theirs.ids["Bo"]]
    await host.ask("sit_as", key=ours.key)
    await win(host)
    assert await ours.podium() == [("Ada", 1, 1), ("Bo", 0, 0)]
    assert await theirs.podium() == [("Bo", 0, 1)]
    assert (await theirs.call("scores"))["latest"][0]["seats"][0] == {"name": "Ada"}


async def test_a_box_game_counts_once_and_stays_undone(home):
    family = await Family.of(home, "Ada", "Bo")
    game = {"id": new_id(), "game": "shakin", "names": ["Nana", "Bo", "Ada"], "winner": 1}
    await asyncio.gather(*(family.call("score_box_game", **game) for _ in range(3)))
    assert await family.podium("this_month") == [("Bo", 1, 1), ("Ada", 0, 1)]
    assert (await family.call("is_counted", id=game["id"]))["counted"]
    for call in (family.call("undo_box_game", id=game["id"]) for _ in range(2)):
        await call
        await family.call("score_box_game", **game)
    assert await family.podium("this_month") == await family.podium() == [("Ada", 0, 0), ("Bo", 0, 0)]
    for each in (game["id"], new_id()):
        assert not (await family.call("is_counted", id=each))["counted"]
    assert (await refused(family.call("score_box_game", **game | {"winner": 3}))).code == "invalid"

    await win(await family.table("Ada", "Bo"))
    (played,) = (await family.call("scores"))["latest"]
    await family.call("undo_box_game", id=played["id"])
    assert (await family.call("scores"))["latest"] == [played]


async def test_a_month_ends_by_the_familys_own_clock(home, monkeypatch):
    family = await Family.of(home, "Ada", "Bo")
    clock = SimpleNamespace(time=lambda: 31 * 86400 - 1800)  # Half past eleven in Greenwich.
    for module in ("household.scores", "use_cases.scores"):
        monkeypatch.setattr(f"sorrybox.tables.{module}.time", clock)
    await win(await family.table("Ada", "Bo"))
    await family.call("household", minutes_east=60)
    answer = await family.call("scores")
    assert (answer["month"], answer["this_month"]["games"], answer["all_time"]["games"]) == ("1970-02", 0, 1)


async def test_a_podium_reads_no_result_unless_its_totals_are_damaged(home, monkeypatch):
    family, read = await Family.of(home, "Ada", "Bo"), []
    await family.call("restore_household", results=[result(*family.ids.values()) for _ in range(30)])
    pages = home.service.store.pages
    monkeypatch.setattr(
        home.service.store, "pages", lambda own, names: read.extend(names) or pages(own, names)
    )
    assert await family.podium() == [("Ada", 30, 30), ("Bo", 0, 30)]
    assert not any(name.startswith("result") for name in read)
    household = family.key[:32]
    totals = (await pages(household, ["totals/all"]))["totals/all"]
    await home.service.store.save(Filing(household, "totals/all", totals, totals[:-9]))
    await win(await family.table("Bo", "Ada"))
    assert await family.podium() == [("Ada", 30, 31), ("Bo", 1, 31)]


async def test_a_household_that_is_full_or_erased_stops_no_game(home, monkeypatch):
    monkeypatch.setattr(scores, "MOST_RESULTS", 1)
    family = await Family.of(home, "Ada", "Bo")
    hosts = [await family.table("Ada", "Bo") for _ in range(3)]
    await asyncio.gather(win(hosts[0]), win(hosts[1]))
    assert (await family.call("scores"))["full"]
    assert await family.podium() == [("Ada", 1, 1), ("Bo", 0, 1)]
    await family.call("erase_household")
    await family.call("found_household", minutes_east=0)  # as the app does, whose key is always the same
    assert (await win(hosts[2]))["winner"] == 0
    assert await home.service.store.pages(family.key[:32], ["members", "latest", "result/", "totals/"]) == {}


async def test_two_tabs_that_win_at_once_both_count_and_a_refused_win_counts_nothing():
    rows = Rows()
    async with Home(rows=rows) as one, Home(rows=Rows(rows)) as other:
        family = await Family.of(one, "Ada", "Bo")
        hosts = [await each.table("Ada", "Bo") for each in (family, Family(other, key=family.key), family)]
        for host in hosts:
            await host.play("roll", *WINNING_MOVES[:-1])
        await asyncio.gather(*(host.play(WINNING_MOVES[-1]) for host in hosts[:2]))
        rows.trouble = "full"
        assert (await refused(hosts[2].attempt(WINNING_MOVES[-1]))).code == "not_stored"
        assert await family.podium() == [("Ada", 2, 2), ("Bo", 0, 2)]
