"""What the browser's store adds to tests/tables: several tabs, storage that fails, and old layouts."""

import json
from pathlib import Path

import pytest

from tests.app.rows import Rows
from tests.tables.devices import HOME_KEY, WALL, Home, actions, offered, refused, until
from tests.tables.household.families import Family, win

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "data" / "app-database-1.json"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def tabs():
    first = Rows()
    async with Home(rows=first) as one, Home(rows=Rows(first)) as other:
        yield one, other, first


async def twice(tabs, **wish):
    """A new table, watched from both tabs."""
    ada = await tabs[0].create(**wish)
    twin = tabs[1].device(ada.id, ada.token)
    for device in (ada, twin):
        await device.ask("watch")
    return ada, twin


async def test_each_tab_follows_the_others_moves_undoing_and_deletion(tabs):
    ada, twin = await twice(tabs, **WALL)
    table = await ada.play("roll")
    await until(lambda: twin.seen["version"] == 1)
    await twin.play(offered(table["choices"])[0])
    await until(lambda: ada.seen["steps"] == 2)
    table = await ada.undo()
    await until(lambda: twin.seen["version"] == 3)
    assert twin.seen == table
    await ada.ask("delete")
    await until(lambda: twin.gone)


async def test_a_tab_that_was_never_told_of_a_move_cannot_fork_the_game_and_catches_up(tabs):
    ada, twin = await twice(tabs, **WALL)
    first, second, *_ = offered((await ada.play("roll"))["choices"])
    await until(lambda: twin.seen["version"] == 1)
    tabs[2].tabs.clear()
    await ada.play(first)
    assert (await refused(twin.attempt(second))).code == "not_stored"
    await until(lambda: twin.seen["version"] == 2)
    assert actions(twin.seen) == actions(await ada.look()) == ["roll 3 wall", first]


async def test_bots_in_two_tabs_play_one_game(tabs, monkeypatch):
    monkeypatch.setattr("sorrybox.tables.autoplay.RETRY_SECONDS", 0)
    ada, twin = await twice(tabs, game="shakin", seats=["random"] * 3)
    await until(lambda: ada.seen["winner"] is not None and twin.seen["winner"] is not None)
    assert await ada.record() == await twin.record()
    assert ada.seen["events"] == twin.seen["events"]


@pytest.mark.parametrize(
    ("trouble", "words"), [("full", "is full"), ("refused", "won't let"), ("unreadable", "won't let")]
)
async def test_an_action_that_cannot_be_stored_is_not_shown_and_says_why(tabs, trouble, words):
    ada = await tabs[0].create()
    tabs[2].trouble = trouble
    assert words in (await refused(ada.attempt("roll"))).text
    assert (await ada.look())["steps"] == 0
    tabs[2].trouble = None
    assert (await ada.play("roll"))["steps"] == 1


@pytest.mark.parametrize("damage", [{"seating": 7}, {"progress": {}}, {"setup": {"game": "chess"}}])
async def test_a_damaged_table_is_listed_as_such_and_can_be_deleted(tabs, damage):
    ada, sound = await tabs[0].create(), await tabs[0].create()
    row = tabs[2].kept[ada.id]
    row["head"] = json.dumps(json.loads(row["head"]) | damage)
    listed = await tabs[1].listed(home_key=HOME_KEY)
    assert {id: table["status"] for id, table in listed.items()} == {ada.id: "damaged", sound.id: "playing"}
    twin = tabs[1].device(ada.id, ada.token)
    assert (await refused(twin.look())).code == "damaged"
    await twin.ask("delete")
    assert list(tabs[2].kept) == [sound.id]


async def test_version_1_of_the_layout_opens_whole_and_rolls_the_same_dice():
    sample, rows = json.loads(SAMPLE.read_text()), Rows()
    for id, head in sample["heads"].items():
        rows.kept[id] = {"id": id, "head": head, "steps": sample["steps"][id]}
    async with Home(rows=rows) as home:
        listed = (await home.listed(home_key=HOME_KEY)).values()
        found = {}
        for line in listed:
            device = home.device(line["id"], line["token"])
            table = await (device.look() if line["status"] == "over" else device.play("end", "roll"))
            found[line["game"]] = [table["steps"], actions(table)[-1]]
    assert found == sample["expected"]


async def test_version_2_of_the_layout_opens_with_its_household():
    sample, rows = json.loads(SAMPLE.with_stem("app-database-2").read_text()), Rows()
    rows.kept |= {
        id: {"id": id, "head": head, "steps": sample["steps"][id]} for id, head in sample["heads"].items()
    }
    rows.texts |= sample["households"]
    async with Home(rows=rows) as home:
        family = Family(home, key="0" * 64)
        (rematch,) = [line for line in (await family.listed()).values() if line["status"] == "playing"]
        await win(device := home.device(rematch["id"], rematch["token"]))
        assert (await device.ask("series"))["wins"] == [2, 0]
        assert await family.podium() == [("Ada", 2, 2), ("Bo", 0, 2)]
