"""What a page is sent, and what becomes of its calls."""

import asyncio
import json
import random
import statistics

import pytest

from sorrybox.games.base import State
from sorrybox.tables import connection, open_tables
from sorrybox.tables.use_cases import play
from tests.tables.devices import WALL, offered, refused, until

pytestmark = pytest.mark.anyio


async def dither(players, rng, times):
    """Random actions and undos, a kind of action at a time. Yields after each."""
    for _ in range(times):
        if not (player := next((each for each in players if each.seen["choices"]), None)):
            return
        table, legal = player.seen, offered(player.seen["choices"])
        kind = rng.choice(sorted({action[:4] for action in legal}))
        if table["can_undo"] and rng.random() < 0.2:
            await player.ask("undo", version=table["version"])
        else:
            await player.ask(
                "act", version=table["version"], action=rng.choice([a for a in legal if a[:4] == kind])
            )
        await until(lambda: len({each.seen["version"] for each in players}) == 1)
        yield


@pytest.mark.parametrize("game", ["shakin", "ubuild"])
async def test_updates_add_up_to_the_table_and_are_small(home, game):
    host = await home.create(game, ["human", "open"])
    devices = [host, await host.guest(), host.stranger()]
    for device in devices:
        await device.ask("watch")
    async for _ in dither(devices, random.Random(1), 150):
        for device in devices:
            whole = await device.look()
            assert device.seen | {"events": []} == whole | {"events": []}
            assert device.seen["events"][-20:] == whole["events"][-20:]
    assert statistics.mean(len(json.dumps(update, separators=",:")) for update in host.updates) < 3000


async def test_an_action_is_applied_once_however_many_watch(home, monkeypatch):
    host, applied, apply = await home.create(**WALL), [], State.apply
    for device in (host, host.stranger()):
        await device.ask("watch")
    monkeypatch.setattr(State, "apply", lambda state, action: applied.append(action) or apply(state, action))
    await host.play("roll", "move red large b1", "end")
    assert applied == ["roll 3 wall", "move red large b1", "end"]


async def test_a_watcher_is_told_when_the_table_is_deleted(home):
    host = await home.create()
    await (watcher := host.stranger()).ask("watch")
    await host.ask("delete")
    await until(lambda: watcher.gone == "not_found")


async def test_a_change_is_seen_through_though_its_sender_hangs_up(home):
    host = await home.create()
    acting = asyncio.create_task(host.ask("act", version=0, action="roll"))
    await asyncio.sleep(0)
    host.hang_up()
    acting.cancel()
    table = await host.when(lambda table: table["version"])
    await home.restart()
    assert await host.look() == table


@pytest.mark.parametrize(
    ("call", "request_", "cause"),
    [
        ("dance", {}, "out of date"),
        ("look", {}, "table"),
        ("ping", {"tabel": "x"}, "tabel"),
        ("look", {"table": 1}, "table"),
    ],
)
async def test_a_malformed_call_is_refused_with_its_cause(home, call, request_, cause):
    refusal = await refused(home.device().call(call, **request_))
    assert (refusal.code, cause in refusal.text) == ("invalid", True)


async def test_a_fault_of_ours_is_logged_and_answered(home, monkeypatch, caplog):
    monkeypatch.setattr(play, "roll_counts", lambda live: 1 / 0)
    host = await home.create()
    assert (await refused(host.ask("rolls"))).code == "failed"
    assert "ZeroDivisionError" in caplog.text
    assert await host.call("ping") is None


async def test_a_page_has_only_so_many_calls_and_tables_open(home, monkeypatch):
    monkeypatch.setattr(connection, "MOST_CALLS", 2)
    monkeypatch.setattr(connection, "MOST_WATCHES", 1)
    first, second = await home.create(), await home.create()
    answers = await asyncio.gather(*(first.call("ping") for _ in range(3)), return_exceptions=True)
    assert [answer and answer.code for answer in answers] == [None, None, "too_many"]
    await first.ask("watch")
    await first.call("watch", table=second.id)
    assert not (await first.look())["seats"][0]["present"]


async def test_idle_tables_leave_memory_but_watched_ones_stay(home, monkeypatch):
    monkeypatch.setattr(open_tables, "IDLE_SECONDS", 0.05)
    await home.restart()
    watched = await home.create()
    await watched.ask("watch")
    idle = await home.create()
    before = await idle.play("roll")
    await until(lambda: idle.id not in [table.id for table in home.service.tables])
    assert watched.id in [table.id for table in home.service.tables]
    first, second = await asyncio.gather(home.service.table(idle.id), home.service.table(idle.id))
    assert first is second
    assert await idle.look() == before
