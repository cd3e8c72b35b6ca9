"""A copy of the database as it is at one moment, whether or not a server is using it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sorrybox.storage.failures import FolderError, cause, is_damage
from sorrybox.storage.folder import DATABASE_FILE

_SQLITE_MARK = b"SQLite format 3\0"


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of games. An earlier backup stays until the new one is whole and on the disk."""
    source, target = (folder / DATABASE_FILE).resolve(), target.resolve()
    try:
        if not source.is_file():
            raise FolderError(f"{folder}: no games are kept in this folder. Name the right one with --data")
        _require_replaceable(target, source)
        # Made for its owner alone, because it holds the seeds of unfinished games.
        handle, draft = tempfile.mkstemp(".tmp", ".sorrybox-", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                games = _copy(source, draft)
                os.fsync(file.fileno())
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise FolderError(f"{source} is damaged, so no backup was made: {error}") from error
        raise FolderError(f"{target}: can't write the backup: {cause(error, target.parent)}") from error
    return games


def _require_replaceable(target: Path, source: Path) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise FolderError(f"{target} is not a file. Name one, such as {target / 'backup.sqlite3'}")
    if target.samefile(source) or Path(f"{target}-wal").exists():
        raise FolderError(f"{target} is a database in use. Choose another name")
    with target.open("rb") as file:
        if file.read(len(_SQLITE_MARK)) not in (b"", _SQLITE_MARK):
            raise FolderError(f"{target} is not a backup, so it was left as it is. Choose another name")


def _copy(source: Path, draft: str) -> int:
    with closing(sqlite3.connect(source)) as sql:
        sql.execute("VACUUM INTO ?", (draft,))
    with closing(sqlite3.connect(draft)) as sql:
        games: int = sql.execute("SELECT count(*) FROM tables").fetchone()[0]
    return games
