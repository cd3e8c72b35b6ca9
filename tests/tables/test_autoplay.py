"""Bots at open tables."""

import asyncio
import threading
import time

import pytest

from sorrybox.coach import plans
from sorrybox.support.messages import message
from sorrybox.tables import autoplay
from sorrybox.tables.errors import NotStoredError
from sorrybox.web.threads import THREADS, Threads
from tests.tables.devices import WALL, Home, actions, refused, until

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["browser", "sqlite"])
async def home(request, tmp_path):
    """With threads on either store, so that a bot can be caught thinking."""
    async with Home(tmp_path / "tables.sqlite3" if request.param == "sqlite" else None, Threads) as home:
        yield home


class Ponderer:
    """Takes the place of `normal`, and thinks until it is told to go on."""

    def __init__(self):
        self.thinkers, self.go_on, self.has_chosen = 0, threading.Event(), False
        self.choose = plans.choose

    def __call__(self, name, state, seed):
        if name == "normal":
            self.thinkers += 1
            self.go_on.wait(120)
        choice = self.choose(name, state, seed)
        self.has_chosen |= name == "normal"
        return choice

    async def thinking(self):
        await until(lambda: self.thinkers)

    async def finish(self):
        self.go_on.set()
        await until(lambda: self.has_chosen)
        await asyncio.sleep(0.05)


@pytest.fixture
def ponderer(monkeypatch):
    monkeypatch.setattr(plans, "choose", ponderer := Ponderer())
    yield ponderer
    ponderer.go_on.set()


def second_player_is_up(table):
    return table["player"] == 1


async def test_a_thinking_bot_delays_nobody_else(home, ponderer):
    await home.create(seats=["normal", "human"])
    await ponderer.thinking()
    await (await home.create()).play("roll")
    assert not ponderer.has_chosen


async def test_tables_of_bots_alone_never_take_every_thread(home, ponderer):
    for _ in range(2 * THREADS["quick"]):
        await home.create(seats=["normal", "normal"])
    await ponderer.thinking()
    await (await home.create(seats=["easy", "human"])).when(second_player_is_up)
    assert ponderer.thinkers == 1


async def test_undo_while_a_bot_thinks_leaves_no_stale_move(home, ponderer):
    host = await home.create(**WALL)
    await host.play("roll", "move red large b1")
    await host.ask("use_bot", seat=0)
    await ponderer.thinking()
    await host.ask("take_back", seat=0)
    await host.undo()
    await ponderer.finish()
    assert actions(await host.look()) == ["roll 3 wall"]


async def test_a_bots_own_turn_cannot_be_undone(home, ponderer):
    host = await home.create(seats=["human", "normal"], **WALL)
    await host.play("roll", "move red large b1", "end")
    await ponderer.thinking()
    assert "turn" in (await refused(host.undo())).text
    ponderer.go_on.set()
    await host.when(lambda table: table["player"] == 0)
    assert (await refused(host.undo())).code == "illegal"


async def test_a_table_deleted_while_its_bot_thinks_stays_deleted(home, ponderer, caplog):
    host = await home.create(seats=["normal", "human"])
    await ponderer.thinking()
    await host.ask("delete")
    await ponderer.finish()
    assert (await home.listed(host.token), caplog.text) == ({}, "")


async def test_a_bot_cut_off_by_a_restart_plays_on_at_the_next_visit(home, ponderer):
    host = await home.create(seats=["normal", "human"])
    await ponderer.thinking()
    rolled = actions(await host.look())
    await home.restart()
    ponderer.go_on.set()
    assert actions(await host.when(second_player_is_up))[:1] == rolled


async def test_a_stand_in_leaves_a_pending_skill_grip_to_chance(home):
    host = await home.create(settings={"claw": "skill"}, red_die=["claw"])
    await host.play("roll", "claw yellow sorry")
    await host.ask("use_bot", seat=0)
    assert actions(await host.when(second_player_is_up))[2] in ("held", "dropped")


async def test_bots_pause_before_each_step(home, monkeypatch):
    monkeypatch.setitem(autoplay.PAUSE_SECONDS, "slow", 0.05)
    start = time.monotonic()
    host = await home.create(seats=["easy", "human"], settings={"speed": "slow"}, **WALL)
    version = (await host.when(second_player_is_up))["version"]
    assert time.monotonic() - start >= 0.05 * version


async def test_a_player_hurries_one_bots_turn_and_a_stranger_none(home, monkeypatch):
    monkeypatch.setitem(autoplay.PAUSE_SECONDS, "slow", 3600)
    host = await home.create(seats=["easy", "easy", "human"], settings={"speed": "slow"}, **WALL)
    assert (await refused(host.call("hurry", table=host.id, token="x" * 43))).code == "forbidden"
    await host.ask("hurry")
    version = (await host.when(second_player_is_up))["version"]
    await asyncio.sleep(0.05)
    assert (await host.look())["version"] == version
    await host.ask("hurry")
    version = (await host.when(lambda table: table["player"] == 2))["version"]
    await host.ask("hurry")
    assert (await host.look())["version"] == version


async def test_bots_alone_play_only_while_someone_looks(home, monkeypatch):
    monkeypatch.setattr(autoplay, "UNWATCHED_SECONDS", 0)
    host = await home.create("shakin", ["easy", "easy"])
    await asyncio.sleep(0.05)
    assert (await host.ask("watch"))["version"] == 0
    await until(lambda: host.seen["winner"] is not None)


async def test_a_bot_plays_on_once_the_store_has_room_again(home, monkeypatch):
    save, failures = home.service.store.save, [NotStoredError(message("refused.disk_full"))] * 2

    async def unreliable(*writes):
        if failures:
            raise failures.pop()
        await save(*writes)

    monkeypatch.setattr(autoplay, "RETRY_SECONDS", 0)
    host = await home.create(seats=["human", "easy"], **WALL)
    await host.play("roll", "move red large b1")
    table = await home.service.table(host.id)
    await table.act(0, table.version, "end")
    monkeypatch.setattr(home.service.store, "save", unreliable)
    await host.when(lambda table: table["player"] == 0)
    assert not failures
