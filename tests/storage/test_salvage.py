"""A database that has lost a page."""

import contextlib
import sqlite3

import pytest

from sorrybox.storage import salvage
from sorrybox.storage.backup import back_up
from sorrybox.tables.workers import Workers
from tests.tables.devices import Home, Refused, long_game, refused
from tests.tables.household.families import Family, result

pytestmark = pytest.mark.anyio

PAGE = 4096


def zeroed(content, page):
    return content[: page * PAGE] + bytes(PAGE) + content[(page + 1) * PAGE :]


def root_page(file, name):
    with contextlib.closing(sqlite3.connect(file)) as sql:
        return sql.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone()[0]


async def record_or_none(device):
    try:
        return (await device.ask("record"))["text"]
    except Refused as refusal:
        assert refusal.code == "damaged"
        return None


async def test_with_any_one_page_zeroed_every_game_is_listed_and_plays_or_can_be_removed(file):
    async with Home(file, Workers) as home:
        hosts = [await home.imported(long_game(14).dumps(), seats=["human", "open"]) for _ in range(40)]
        guests = [await host.guest() for host in hosts]
        records = [await record_or_none(host) for host in hosts]
    content, roots = file.read_bytes(), [root_page(file, name) for name in ("tables", "steps")]
    losses = []
    for page in range(len(content) // PAGE):
        file.write_bytes(zeroed(content, page))
        async with home:
            for devices in (hosts, guests):
                assert len(await home.listed(*(device.token for device in devices))) == 40
            found = [await record_or_none(host) for host in hosts]
            assert all(now in (None, before) for now, before in zip(found, records, strict=True))
            damaged = [number for number, record in enumerate(found) if record is None]
            for number in damaged[:5]:
                await guests[number].ask("leave")
                assert await home.listed(guests[number].token) == {}
                await hosts[number].ask("delete")
                assert await home.listed(hosts[number].token) == {}
            for host in [host for host, record in zip(hosts, found, strict=True) if record][:3]:
                await host.play("roll")
            await home.create()
        losses.append(len(damaged))
    # Only the two pages that every game hangs from cost more than the few games that are on them.
    assert 0 < max(lost for page, lost in enumerate(losses) if page not in roots) <= 8
    assert losses[0] == 0
    assert all(kept.stat().st_mode & 0o077 == 0 for kept in file.parent.glob("damaged-*"))


@pytest.mark.parametrize("is_backup", [False, True])
async def test_with_any_one_page_zeroed_a_household_loses_nothing(file, tmp_path, is_backup):
    async def contents():
        return await family.call("scores"), await family.backup()

    async with Home(file, Workers) as home:
        await home.create()
        family = await Family.of(home, "Ada", "Bo")
        await family.call("restore_household", results=[result(*family.ids.values()) for _ in range(30)])
        before = await contents()
        back_up(tmp_path, tmp_path / "backup")
    content = (tmp_path / "backup" if is_backup else file).read_bytes()
    for page in range(len(content) // PAGE):
        file.write_bytes(zeroed(content, page))
        async with home:
            assert await contents() == before
            await family.put("Cleo")


async def test_a_file_of_the_release_keeps_its_creators_when_their_keys_are_lost(file):
    async with Home(file) as home:
        host = await home.create()
    with contextlib.closing(sqlite3.connect(file)) as sql:
        sql.executescript(
            "DROP INDEX keys_by_digest; CREATE INDEX keys_by_digest ON keys (digest);"
            " DROP TABLE household_pages; PRAGMA user_version = 1"
        )
    file.write_bytes(zeroed(file.read_bytes(), root_page(file, "keys")))
    async with home:
        assert (await host.play("roll"))["me"]["host"]


async def test_damage_that_cannot_be_mended_is_not_blamed_on_the_disk(file, monkeypatch, caplog):
    async with Home(file) as home:
        host = await home.create()
    file.write_bytes(zeroed(file.read_bytes(), root_page(file, "steps")))
    monkeypatch.setattr(salvage, "_copy_rows", lambda *_: open("/", "w"))  # noqa: PTH123, SIM115
    async with home:
        for asking in (host.look(), host.ask("delete")):
            text = (await refused(asking)).text
            assert ("damaged" in text, "disk" in text) == (True, False)
    assert caplog.text.count("can't be mended") == 1
    assert not list(file.parent.glob("damaged-*"))
