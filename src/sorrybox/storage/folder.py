"""The data folder, which one server at a time may use."""

import contextlib
import re
import sqlite3
from pathlib import Path
from typing import Self

from sorrybox.storage.failures import FolderError, cause

DATABASE_FILE = "tables.sqlite3"
_URL_FILE = "server.url"


class FolderBusyError(FolderError):
    """Another server is using the data folder."""


class Folder:
    """Holds a folder's lock from construction until `close`, or until the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / DATABASE_FILE
        try:
            # Private, because the database holds the seeds of unfinished games.
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's file lock works alike on every system, and leaves nothing stale after a crash.
            self._lock = sqlite3.connect(
                path / "server.lock", timeout=0, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            why = "it is a file" if isinstance(error, FileExistsError) else cause(error, path)
            raise FolderError(f"{path}: can't keep games in this folder: {why}") from error
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise FolderBusyError(f"{path}: another Sorrybox server is using this folder") from error
            raise FolderError(f"{path}: can't lock this folder: {cause(error, path)}") from error
        with contextlib.suppress(OSError):  # The store says why, if the file can't be had.
            self.database.touch(mode=0o600)

    def note_url(self, url: str) -> None:
        """Leave word of where this folder is served, for a second start and for the next."""
        with contextlib.suppress(OSError):  # A full disk must not keep the games from being read.
            (self.path / _URL_FILE).write_text(url, encoding="ascii", errors="replace")

    @staticmethod
    def last_url(path: Path) -> str | None:
        """Where a folder is being served, or last was."""
        try:
            url = (path / _URL_FILE).read_text(encoding="ascii")
        except (OSError, ValueError):
            return None
        return url if re.fullmatch(r"http://[\w.:\[\]-]+:\d{1,5}/", url) else None

    def close(self) -> None:
        """Let another server have the folder."""
        self._lock.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
