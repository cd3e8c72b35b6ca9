"""Nothing acknowledged is lost, whatever happens to the process, the disk or another table."""

import asyncio
import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from sorrybox.tables.database import MIGRATIONS, Database
from sorrybox.tables.folder import Folder
from sorrybox.tables.model import HOST
from sorrybox.tables.snapshot import snapshot

from sorrybox.records.record import Record
from sorrybox.tables.errors import DamagedError, FolderBusyError, FolderError, NotFoundError, NotStoredError
from tests.tables.helpers import TOKEN, WALL, actions, new_table, play, until

pytestmark = pytest.mark.anyio

SAMPLES = Path(__file__).with_name("samples")


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


async def test_a_restart_resumes_exactly_mid_turn_and_can_still_undo(open_hall):
    async with open_hall() as hall:
        table = await new_table(hall, seats=["human", "open"], **WALL)
        _, guest = await table.join("Bo")
        await play(table, "roll", "move red large c1")
        await table.undo(HOST, table.version)
        await play(table, "move red large b1")
    async with open_hall() as hall:
        again = await hall.visit(table.id)
        assert snapshot(again) == snapshot(table)
        assert (again.holder_of(TOKEN), again.holder_of(guest)) == (HOST, 1)
        await again.undo(HOST, again.version)
        assert actions(again) == ["roll 3 wall"]


async def test_going_back_to_a_backup_throws_the_same_dice(open_hall, database_file, tmp_path):
    async def play_out(table):
        while not table.history.state.is_over:
            await play(table, [*table.history.state.legal_actions(), "roll"][0])
        return actions(table)

    async with open_hall() as hall:
        table = await new_table(hall, "shakin")
        await play(table, "roll")
        run_sql(database_file, f"VACUUM INTO '{tmp_path / 'backup'}'")
        first = await play_out(table)
    shutil.copy(tmp_path / "backup", database_file)
    async with open_hall() as hall:
        restored = await hall.visit(table.id)
        assert len(restored.history) == 1
        assert await play_out(restored) == first


async def test_no_token_is_stored(open_hall, tmp_path):
    async with open_hall() as hall:
        _, guest = await (await new_table(hall, seats=["human", "open"])).join("Findable")
        recovered = await hall.recover([])
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Findable" in stored
    assert not any(token.encode() in stored for token in (TOKEN, guest, recovered))


async def test_nobody_sees_an_action_before_it_is_stored(open_hall, database_file):
    async with open_hall() as hall:
        table = await new_table(hall)
        before, listener = snapshot(table), table.audience.enter()
        listener.is_behind.clear()
        with contextlib.closing(sqlite3.connect(database_file)) as slow_disk:
            slow_disk.execute("BEGIN IMMEDIATE")
            acting = asyncio.create_task(play(table, "roll"))
            await asyncio.sleep(0.05)
            assert (acting.done(), listener.is_behind.is_set(), snapshot(table)) == (False, False, before)
        await acting
        assert listener.is_behind.is_set()


async def test_a_write_that_fails_spoils_no_other_in_its_group(open_hall, database_file):
    async with open_hall() as hall:
        tables = [await new_table(hall) for _ in range(3)]
        run_sql(database_file, f"INSERT INTO steps VALUES ('{tables[1].id}', 0, 'in the way', 1)")
        results = await asyncio.gather(*(play(table, "roll") for table in tables), return_exceptions=True)
        assert [type(result) for result in results] == [type(None), NotStoredError, type(None)]
        assert [table.version for table in tables] == [1, 0, 1]


async def test_a_second_writer_is_refused_even_without_the_folders_lock(open_hall):
    async with open_hall() as first, open_hall() as second:
        table = await new_table(first, seats=["human", "open"])
        twin = await second.visit(table.id)
        await table.join("Ada")
        with pytest.raises(NotStoredError):
            await twin.join("Bo")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET action = 'end' WHERE table_id = ? AND number = 0",
        "UPDATE steps SET action = CAST(x'ff00' AS TEXT) WHERE table_id = ?",
        "DELETE FROM steps WHERE table_id = ? AND number = 1",
        "UPDATE tables SET setup = substr(setup, 1, length(setup) - 1) WHERE id = ?",
        "UPDATE tables SET setup = replace(setup, 'ubuild', 'chess') WHERE id = ?",
        "UPDATE tables SET company = x'ff' WHERE id = ?",
        "UPDATE tables SET company = '{\"seats\": []}' WHERE id = ?",
        "UPDATE tables SET version = 'soon' WHERE id = ?",
        "UPDATE tables SET game = x'ff', turn = x'ff' WHERE id = ?",
    ],
)
async def test_a_damaged_table_stops_no_other_and_can_be_deleted(open_hall, database_file, damage, caplog):
    async with open_hall() as hall:
        damaged, sound = await new_table(hall, **WALL), await new_table(hall)
        await play(damaged, "roll", "move red large b1")
    run_sql(database_file, damage.replace("?", f"'{damaged.id}'"))
    async with open_hall() as hall:
        with pytest.raises(DamagedError):
            await hall.visit(damaged.id)
        await play(await hall.visit(sound.id), "roll")
        assert len(json.loads(json.dumps(await hall.tables_of([TOKEN])))) == 2
        await hall.delete(damaged.id, TOKEN)
        with pytest.raises(NotFoundError):
            await hall.visit(damaged.id)
    assert "damaged" in caplog.text
    assert damaged.id not in caplog.text
    assert damaged.setup.seed not in caplog.text


async def test_an_unreadable_part_of_the_file_is_a_refusal_not_a_crash(open_hall, database_file):
    async with open_hall() as hall:
        table = await new_table(hall)
    content = database_file.read_bytes()
    database_file.write_bytes(content[:4096].ljust(len(content), b"\xff"))  # Only the schema's page is left.
    async with open_hall() as hall:
        for asking in (hall.visit(table.id), hall.tables_of([TOKEN]), hall.delete(table.id, TOKEN)):
            with pytest.raises(DamagedError):
                await asking


async def test_idle_tables_leave_memory_but_watched_ones_stay(open_hall):
    async with open_hall(idle_seconds=0.05) as hall:
        watched = await new_table(hall)
        watched.audience.enter()
        idle = await new_table(hall)
        await play(idle, "roll")
        await until(lambda: len(hall) == 1)
        first, second = await asyncio.gather(hall.visit(idle.id), hall.visit(idle.id))
        assert first is second is not idle
        assert actions(first) == actions(idle)
        assert await hall.visit(watched.id) is watched


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
async def test_every_version_of_the_database_still_opens(open_hall, database_file, version):
    run_sql(database_file, (SAMPLES / f"database-{version}.sql").read_text(encoding="utf-8"))
    async with open_hall() as hall:
        (line,) = await hall.tables_of([TOKEN])
        table = await hall.visit(line["id"])
        await play(table, "end")
        assert (table.names, table.company.settings.claw) == (["Ada", "Bo"], "skill")
        assert Record(table.history.game, actions(table), dice_seed=table.setup.seed).states()[-1].player == 1


def test_a_newer_or_foreign_database_is_left_untouched(database_file, tmp_path):
    run_sql(database_file, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    (foreign := tmp_path / "foreign").write_text("Not a database. " * 100)
    for path, cause in [(database_file, "newer Sorrybox"), (foreign, "not a database")]:
        before = path.read_bytes()
        with pytest.raises(FolderError, match=cause):
            Database(path)
        assert path.read_bytes() == before


def test_a_folder_has_one_server_at_a_time(tmp_path):
    with Folder(tmp_path), pytest.raises(FolderBusyError):
        Folder(tmp_path)
    Folder(tmp_path).close()
