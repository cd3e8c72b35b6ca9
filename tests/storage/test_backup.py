"""`sorrybox backup`."""

import pytest
from typer.testing import CliRunner

from sorrybox.cli.app import app
from tests.tables.devices import Home

pytestmark = pytest.mark.anyio


def backup(target, data):
    return CliRunner().invoke(app, ["backup", str(target), "--data", str(data)])


async def test_a_backup_works_twice_beside_the_server_and_is_private(file, tmp_path):
    target = tmp_path / "it's a backup.sqlite3"
    async with Home(file) as home:
        host = await home.create()
        assert "1 game is backed up" in backup(target, tmp_path).output
        target.chmod(0o644)
        table = await host.play("roll")
        await home.create()
        assert "2 games are backed up" in backup(target, tmp_path).output
    assert target.stat().st_mode & 0o777 == 0o600
    async with Home(target) as restored:
        assert await restored.device(host.id, host.token).look() == table


@pytest.mark.parametrize(
    ("target", "data", "cause"),
    [
        ("backup", "elsewhere", "no games are kept"),
        ("tables.sqlite3", ".", "in use"),
        ("tables.sqlite3-wal", ".", "not a backup"),
        ("letter.txt", ".", "not a backup"),
        (".", ".", "not a file"),
        ("missing/backup", ".", "No such file"),
    ],
)
async def test_a_refused_backup_names_its_cause_and_changes_nothing(file, tmp_path, target, data, cause):
    (tmp_path / "letter.txt").write_text("Dear Bo")
    async with Home(file) as home:
        await home.create()
        before = {each: each.stat().st_size for each in tmp_path.iterdir()}
        result = backup(tmp_path / target, tmp_path / data)
        assert (result.exit_code, cause in result.output) == (2, True)
        assert {each: each.stat().st_size for each in tmp_path.iterdir()} == before


async def test_a_damaged_database_does_not_replace_a_sound_backup(file, tmp_path):
    async with Home(file) as home:
        await home.create()
    backup(target := tmp_path / "backup", tmp_path)
    sound = target.read_bytes()
    file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size, b"\0"))
    assert "is damaged" in backup(target, tmp_path).output
    assert (target.read_bytes(), set(tmp_path.iterdir())) == (sound, {file, target})
