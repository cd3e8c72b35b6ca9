"""What an error from SQLite or the system means, so that damage and the disk are never confused."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

_NEARLY_FULL_BYTES = 1024 * 1024


class FolderError(Exception):
    """The data folder can't be used."""


class FolderGoneError(FolderError):
    """The files that the server has open are no longer those in the data folder."""


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_full_disk(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC


def cause(error: Exception, folder: Path) -> str:
    """What went wrong with a file in `folder`, and what to do about it."""
    if is_damage(error):
        return f"{error}. Restore the file from a backup, or choose another folder with --data"
    # SQLite says that a disk is full only when it writes pages, not when it makes its other files.
    is_refused = _code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    if is_full_disk(error) or (is_refused and _is_nearly_full(folder)):
        return "the disk is full. Make room on it, and try again"
    if _code(error) == sqlite3.SQLITE_IOERR:
        return f"the disk is full or can't be written to ({error})"
    if _code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return f"{error}. Check that you may write to the folder and its files"
    if _code(error) == sqlite3.SQLITE_BUSY:
        return "another program has locked the file. Close it, and try again"
    return getattr(error, "strerror", None) or str(error)


def _code(error: Exception) -> int:
    """An extended code has its kind in the low byte."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_nearly_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES
    return False
