"""Nothing acknowledged is lost, whatever happens to the process, the disk or another table."""

import asyncio
import contextlib
import shutil
import sqlite3
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from sorrybox.records.record import Record
from sorrybox.storage import migrations
from sorrybox.storage.backup import back_up
from sorrybox.storage.database import Database
from sorrybox.storage.failures import FolderError
from sorrybox.storage.folder import Folder, FolderBusyError
from sorrybox.storage.migrations import MIGRATIONS
from tests.tables.devices import HOME_KEY, WALL, Home, actions, names, refused
from tests.tables.household.families import Family

pytestmark = pytest.mark.anyio

SAMPLES = Path(__file__).with_name("samples")
SAMPLES_TOKEN = "the-creators-token"
SAMPLES_KEY = "5a" * 32
# It dies, with no chance to tidy up, just before the statement whose number it is given.
DYING_MIGRATION = """
import itertools, os, runpy, sqlite3, sys
module, path, last = sys.argv[1:]
sql, statements = sqlite3.connect(path, isolation_level=None), itertools.count()
sql.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1")
sql.set_trace_callback(lambda _: next(statements) == int(last) and os._exit(9))
runpy.run_path(module)["migrate"](sql)
"""


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


async def test_going_back_to_a_backup_throws_the_same_dice(file, tmp_path):
    async with Home(file) as home:
        host = await home.create("shakin")
        await host.play("roll")
        back_up(tmp_path, tmp_path / "backup")
        await host.finish()
        first = await host.record()
    shutil.copy(tmp_path / "backup", file)
    async with home:
        assert (await host.look())["steps"] == 1
        await host.finish()
        assert await host.record() == first


async def test_no_token_is_stored(file, tmp_path):
    async with Home(file) as home:
        host = await home.create(seats=["human", "open"])
        guest = await host.guest("Findable")
        recovered = (await home.listed(home_key=HOME_KEY))[host.id]["token"]
        stored = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert b"Findable" in stored
    assert not any(token.encode() in stored for token in (host.token, guest.token, recovered))


async def test_nobody_sees_an_action_before_it_is_stored(file):
    async with Home(file) as home:
        host = await home.create()
        before = await host.ask("watch")
        with contextlib.closing(sqlite3.connect(file)) as slow_disk:
            slow_disk.execute("BEGIN IMMEDIATE")
            acting = asyncio.create_task(host.play("roll"))
            await asyncio.sleep(0.05)
            assert (acting.done(), host.updates, await host.look()) == (False, [], before)
        await acting
        assert host.seen["version"] == 1


async def test_a_write_that_fails_spoils_no_other_in_its_group(file):
    async with Home(file) as home:
        hosts = [await home.create() for _ in range(3)]
        run_sql(file, f"INSERT INTO steps VALUES ('{hosts[1].id}', 0, 'in the way', 1)")
        results = await asyncio.gather(*(host.attempt("roll") for host in hosts), return_exceptions=True)
        assert [result and result.code for result in results] == [None, "not_stored", None]
        assert [(await host.look())["version"] for host in hosts] == [1, 0, 1]


async def test_a_second_writer_is_refused_even_without_the_folders_lock(file):
    async with Home(file) as first, Home(file) as second:
        host = await first.create(seats=["human", "open"])
        await (twin := second.device(host.id)).look()
        await host.guest("Ada")
        assert (await refused(twin.guest("Bo"))).code == "not_stored"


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
async def test_a_damaged_table_stops_no_other_and_can_be_deleted(file, damage, caplog):
    async with Home(file) as home:
        damaged, sound = await home.create(**WALL), await home.create()
        await damaged.play("roll", "move red large b1")
        seed = (await home.service.table(damaged.id)).setup.seed
    run_sql(file, damage.replace("?", f"'{damaged.id}'"))
    async with home:
        assert (await refused(damaged.look())).code == "damaged"
        await sound.play("roll")
        assert len(await home.listed(damaged.token, sound.token)) == 2
        await damaged.ask("delete")
        assert (await refused(damaged.look())).code == "not_found"
    assert "damaged" in caplog.text
    assert damaged.id not in caplog.text
    assert seed not in caplog.text


async def test_a_file_with_nothing_readable_is_set_aside_and_new_games_work(file):
    async with Home(file) as home:
        host = await home.create()
    content = file.read_bytes()
    file.write_bytes(content[:4096].ljust(len(content), b"\xff"))  # Only the schema's page is left.
    async with home:
        assert await home.listed(host.token) == {}
        assert (await refused(host.look())).code == "not_found"
        await (await home.create()).play("roll")
    (kept,) = file.parent.glob("damaged-*")
    assert kept.read_bytes()[4096:] == b"\xff" * (len(content) - 4096)


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
async def test_every_version_of_the_database_still_opens(file, version):
    run_sql(file, (SAMPLES / f"database-{version}.sql").read_text(encoding="utf-8"))
    async with Home(file) as home:
        (table_id,) = await home.listed(SAMPLES_TOKEN)
        table = await home.device(table_id, SAMPLES_TOKEN).play("end")
        assert (names(table), table["settings"]["claw"]) == (["Ada", "Bo"], "skill")
        live = (await home.service.table(table_id)).live
        assert Record(live.game, actions(table), dice_seed=live.dice.seed).states()[-1].player == 1


async def test_a_household_of_version_3_opens(file):
    run_sql(file, (SAMPLES / "database-3.sql").read_text(encoding="utf-8"))
    async with Home(file) as home:
        family = Family(home, key=SAMPLES_KEY)
        assert await family.podium() == [("Bo", 1, 1), ("Ada", 0, 1)]
        assert [entry["text"] for entry in (await family.look())["entries"]] == ["3"]
        assert list(await family.listed()) == list(await home.listed(SAMPLES_TOKEN))


async def test_the_releases_database_outlasts_a_kill_at_any_point_of_its_migration(tmp_path):
    reached = set()
    for last in count():
        run_sql(
            file := tmp_path / f"{last}.sqlite3", (SAMPLES / "database-1.sql").read_text(encoding="utf-8")
        )
        command = [sys.executable, "-c", DYING_MIGRATION, migrations.__file__, file, str(last)]
        if not (code := subprocess.run(command, check=False).returncode):
            break
        assert code == 9
        with contextlib.closing(sqlite3.connect(file)) as sql:
            reached.add(migrations.version_of(sql))
        async with Home(file) as home:
            (table_id,) = await home.listed(SAMPLES_TOKEN)
            assert names(await home.device(table_id, SAMPLES_TOKEN).play("end")) == ["Ada", "Bo"]
            await (family := await Family.of(home, "Ada")).call("hold_tables", tokens=[SAMPLES_TOKEN])
            assert list(await family.listed()) == [table_id]
    assert reached == set(range(1, len(MIGRATIONS)))


def test_a_newer_or_foreign_database_is_left_untouched(file, tmp_path):
    run_sql(file, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    (foreign := tmp_path / "foreign").write_text("Not a database. " * 100)
    for path, cause in [(file, "newer Sorrybox"), (foreign, "not a database")]:
        before = path.read_bytes()
        with pytest.raises(FolderError, match=cause):
            Database(path)
        assert path.read_bytes() == before


def test_a_folder_has_one_server_at_a_time(tmp_path):
    with Folder(tmp_path), pytest.raises(FolderBusyError):
        Folder(tmp_path)
    Folder(tmp_path).close()


@pytest.mark.parametrize("mishap", ["removed", "replaced", "log removed"])
async def test_no_change_is_acknowledged_once_the_folder_is_gone(tmp_path, mishap, caplog):
    (folder := tmp_path / "data").mkdir()
    async with Home(folder / "tables.sqlite3") as home:
        host = await home.create()
        shutil.copytree(folder, tmp_path / "copy")
        if mishap == "log removed":
            (folder / "tables.sqlite3-wal").unlink()
        else:
            shutil.rmtree(folder)
        if mishap == "replaced":
            (tmp_path / "copy").rename(folder)
        for asking in (host.attempt("roll"), home.create(), host.ask("delete")):
            assert "removed or replaced" in (await refused(asking)).text
        assert (await host.look())["version"] == 0
    assert caplog.text.count("was removed or replaced") == 1
    if mishap != "removed":
        async with home:
            assert (await host.play("roll"))["version"] == 1


async def test_play_goes_on_when_a_folder_is_put_back(tmp_path):
    (folder := tmp_path / "data").mkdir()
    async with Home(folder / "tables.sqlite3") as home:
        host = await home.create()
        moved = folder.rename(tmp_path / "moved")
        assert (await refused(host.attempt("roll"))).code == "not_stored"
        assert host.id in await home.listed(host.token, home_key=HOME_KEY)
        moved.rename(folder)
        assert (await host.play("roll"))["version"] == 1


async def test_the_file_is_whole_after_a_stop_though_another_program_has_it_open(file, tmp_path):
    async with Home(file) as home:
        host = await home.create()
        other = sqlite3.connect(file)
        other.execute("SELECT count(*) FROM tables").fetchall()
    with contextlib.closing(other):
        copy = shutil.copy(file, tmp_path / "copy")
    async with Home(copy) as home:
        assert host.id in await home.listed(host.token)


def test_writes_are_flushed_past_a_macs_drive_cache(file):
    with contextlib.closing(Database(file)) as database:
        assert database._sql.execute("PRAGMA fullfsync").fetchone() == (1,)
