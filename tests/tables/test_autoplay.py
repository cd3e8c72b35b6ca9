"""Bots at live tables."""

import asyncio
import sqlite3
import threading
import time

import pytest
from sorrybox.tables.database import Database
from sorrybox.tables.model import HOST

from sorrybox.tables import autoplay, seating
from sorrybox.tables.errors import IllegalError, TableError
from tests.tables.helpers import TOKEN, WALL, actions, new_table, play, until

pytestmark = pytest.mark.anyio


class Ponderer:
    """Takes the place of every bot, and thinks until it is told to go on."""

    def __init__(self):
        self.is_thinking, self.go_on, self.has_chosen = (threading.Event() for _ in range(3))
        self.choose = autoplay.choose

    def __call__(self, name, state):
        self.is_thinking.set()
        self.go_on.wait(120)
        try:
            return self.choose(name, state)
        finally:
            self.has_chosen.set()

    async def finish(self):
        self.go_on.set()
        await until(self.has_chosen.is_set)
        await asyncio.sleep(0.05)


@pytest.fixture
def ponderer(monkeypatch):
    monkeypatch.setattr(autoplay, "choose", ponderer := Ponderer())
    yield ponderer
    ponderer.go_on.set()


async def test_a_thinking_bot_delays_nobody_else(open_hall, ponderer):
    async with open_hall() as hall:
        await new_table(hall, seats=["normal", "human"])
        await until(ponderer.is_thinking.is_set)
        await play(await new_table(hall), "roll")
        assert not ponderer.has_chosen.is_set()


async def test_tables_of_bots_alone_never_take_every_thread(open_hall, monkeypatch):
    choose, stuck, released = autoplay.choose, [], threading.Event()

    def slow_if_normal(name, state):
        if name == "normal":
            stuck.append(name)
            released.wait(120)
        return choose(name, state)

    monkeypatch.setattr(autoplay, "choose", slow_if_normal)
    async with open_hall() as hall:
        for _ in range(2 * autoplay.THREADS):
            await new_table(hall, seats=["normal", "normal"])
        await until(lambda: stuck)
        table = await new_table(hall, seats=["easy", "human"])
        await until(lambda: table.history.state.player == 1)
        assert len(stuck) == 1
        released.set()


async def test_undo_while_a_bot_thinks_leaves_no_stale_move(open_hall, ponderer):
    async with open_hall() as hall:
        table = await new_table(hall, **WALL)
        await play(table, "roll", "move red large b1")
        await table.rearrange(lambda company: seating.hand_to_bot(company, HOST, 0, "normal", ()))
        await until(ponderer.is_thinking.is_set)
        await table.rearrange(lambda company: seating.take_back(company, HOST, 0))
        await table.undo(HOST, table.version)
        await ponderer.finish()
        assert actions(table) == ["roll 3 wall"]


async def test_a_bots_own_turn_cannot_be_undone(open_hall, ponderer):
    async with open_hall() as hall:
        table = await new_table(hall, seats=["human", "normal"], **WALL)
        await play(table, "roll", "move red large b1", "end")
        await until(ponderer.is_thinking.is_set)
        with pytest.raises(TableError, match="turn"):
            await table.undo(HOST, table.version)
        ponderer.go_on.set()
        await until(lambda: table.history.state.player == 0)
        with pytest.raises(IllegalError):
            await table.undo(HOST, table.version)


async def test_a_table_deleted_while_its_bot_thinks_stays_deleted(open_hall, ponderer, caplog):
    async with open_hall() as hall:
        table = await new_table(hall, seats=["normal", "human"])
        await until(ponderer.is_thinking.is_set)
        await hall.delete(table.id, TOKEN)
        await ponderer.finish()
        assert (await hall.tables_of([TOKEN]), caplog.text) == ([], "")


async def test_a_bot_cut_off_by_a_restart_plays_on_at_the_next_visit(open_hall, ponderer):
    async with open_hall() as hall:
        table = await new_table(hall, seats=["normal", "human"])
        await until(ponderer.is_thinking.is_set)
    ponderer.go_on.set()
    async with open_hall() as hall:
        again = await hall.visit(table.id)
        await until(lambda: again.history.state.player == 1)
        assert actions(again)[:1] == actions(table)


async def test_a_stand_in_leaves_a_pending_skill_grip_to_chance(open_hall):
    async with open_hall() as hall:
        table = await new_table(hall, settings={"claw": "skill"}, red_die=["claw"])
        await play(table, "roll", "claw yellow sorry")
        await table.rearrange(lambda company: seating.hand_to_bot(company, HOST, 0, "easy", ()))
        await until(lambda: table.history.state.player == 1)
        assert actions(table)[2] in ("held", "dropped")


async def test_bots_pause_before_each_step(open_hall, monkeypatch):
    monkeypatch.setitem(autoplay.PAUSE_SECONDS, "slow", 0.05)
    async with open_hall() as hall:
        start = time.monotonic()
        table = await new_table(hall, seats=["easy", "human"], settings={"speed": "slow"}, **WALL)
        await until(lambda: table.history.state.player == 1)
        assert time.monotonic() - start >= 0.05 * table.version


async def test_bots_alone_play_only_while_someone_looks(open_hall, monkeypatch):
    monkeypatch.setattr(autoplay, "UNWATCHED_SECONDS", 0)
    async with open_hall() as hall:
        table = await new_table(hall, "shakin", ["easy", "easy"])
        await asyncio.sleep(0.05)
        assert table.version == 0
        table.audience.enter()
        await hall.visit(table.id)
        await until(lambda: table.history.state.is_over)


async def test_a_bot_plays_on_once_the_disk_has_room_again(open_hall, monkeypatch):
    write, failures = Database.write, [sqlite3.OperationalError("disk I/O error")] * 2

    def unreliable(database, writes):
        if failures:
            raise failures.pop()
        write(database, writes)

    monkeypatch.setattr(autoplay, "RETRY_SECONDS", 0)
    async with open_hall() as hall:
        table = await new_table(hall, seats=["easy", "human"])
        monkeypatch.setattr(Database, "write", unreliable)
        await until(lambda: table.history.state.player == 1)
        assert not failures
