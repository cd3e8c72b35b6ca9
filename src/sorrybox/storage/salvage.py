"""Mending a database that has lost pages. SQLite can neither step over such a page nor delete what it held.

The file is first copied as it is, so that mending loses nothing that an expert could still recover.
"""

import logging
import os
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sorrybox.storage.failures import is_damage
from sorrybox.storage.migrations import MIGRATIONS, migrate, version_of
from sorrybox.tables.seating import HOST

Row = tuple[Any, ...]

_FIRST_WITH_HOUSEHOLDS = 3
_PAGE_BYTES = 4096
_PAGE_KINDS = (2, 5, 10, 13)  # The first byte of a page of a table or an index.
_PAGE_COUNT = slice(28, 32)  # in the file's header; zero means "as many as the file has"
_TABLE = "id, game, at_home, setup, company, version, revision, steps, turn, player, winner, updated"
# It is listed as damaged for whoever has a key, and so can be deleted.
_ADD_LOST_TABLE = "INSERT OR IGNORE INTO tables VALUES (?, '', 0, '', '', 0, 0, 0, 0, NULL, NULL, 0)"
_ADD_HOUSEHOLD_PAGE = "INSERT OR IGNORE INTO household_pages VALUES (?, ?, ?)"

log = logging.getLogger(__name__)


def rebuild(sql: sqlite3.Connection, path: Path) -> None:
    """Replace the database's pages, in one transaction, with sound ones that hold every readable row."""
    with _keeping_copy(path) as copy, closing(sqlite3.connect("")) as sound:
        with closing(sqlite3.connect(copy)) as as_it_was:
            sql.backup(as_it_was)
        migrate(sound)
        _copy_rows(sql, sound)
        sound.commit()
        sound.backup(sql)


def restore_first_page(path: Path) -> set[Row]:
    """Call before opening. The first page only says where the tables begin, which is alike in every file.

    But households begin anywhere, so their rows are searched for, and returned for `put_back`.
    """
    if not path.is_file():
        return set()
    with path.open("rb") as file:
        first, following = file.read(_PAGE_BYTES), file.read(1)
    if any(first) or not following or following[0] not in _PAGE_KINDS:
        return set()
    with _keeping_copy(path) as copy, tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(path, copy)
        households = _find_households(Path(shutil.copyfile(path, Path(folder, "searched"))))
        # As version 1, whose migration makes the one index anew that may have moved since.
        _write_first_page(path, f"{MIGRATIONS[0]} PRAGMA user_version = 1;")
    return households


def put_back(sql: sqlite3.Connection, households: set[Row]) -> None:
    if households:
        with sql:
            sql.execute("BEGIN")
            sql.executemany(_ADD_HOUSEHOLD_PAGE, households)


def _write_first_page(path: Path, layout: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(blank := Path(folder, "blank"))) as sql:
            sql.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; {layout}")
        page = bytearray(blank.read_bytes()[:_PAGE_BYTES])
    page[_PAGE_COUNT] = bytes(4)
    with path.open("r+b") as mended:
        mended.write(page)


def _find_households(scratch: Path) -> set[Row]:
    """Try each page as their tree's root. No other tree's rows are three texts, and the root has the most."""
    _write_first_page(scratch, "CREATE TABLE found (a, b, c, PRIMARY KEY (a, b)) WITHOUT ROWID;")
    most: set[Row] = set()
    with closing(sqlite3.connect(scratch, isolation_level=None, cached_statements=0)) as sql:
        sql.executescript("PRAGMA writable_schema = ON; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;")
        for root in range(2, scratch.stat().st_size // _PAGE_BYTES + 1):
            sql.execute("UPDATE sqlite_master SET rootpage = ?", (root,))
            sql.execute(f"PRAGMA schema_version = {root}")  # So that the schema is read again.
            with suppress(sqlite3.DatabaseError):
                kinds = sql.execute("SELECT typeof(a), typeof(b), typeof(c) FROM found LIMIT 1").fetchall()
                if kinds == [("text",) * 3]:
                    most = max(most, _rows(sql, "a, b, c", "found", "a"), key=len)
    return most


@contextmanager
def _keeping_copy(path: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(path.suffix, f"damaged-{time.strftime('%Y-%m-%d')}-", path.parent)
    os.close(handle)
    try:
        yield Path(name)
    except Exception:
        Path(name).unlink()
        raise
    log.warning("%s was damaged, and has been mended as far as can be. %s is the file as it was.", path, name)


def _copy_rows(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    """Each tree is read from both ends, and then game by game for what lies between two lost pages."""
    tables = _rows(damaged, _TABLE, "tables", "rowid")
    keys = _rows(damaged, "table_id, digest, holder", "keys", "table_id")
    keys |= _rows(damaged, "table_id, digest, holder", "keys INDEXED BY keys_by_digest", "digest")
    # Version 1's index lacks the holders, but a table's only key must be its creator's.
    indexed = _rows(damaged, "table_id, digest", "keys INDEXED BY keys_by_digest", "digest")
    key_counts = Counter(table_id for table_id, _ in indexed | {key[:2] for key in keys})
    ids = {row[0] for row in (*tables, *keys, *indexed, *_rows(damaged, "id", "tables", "id"))}
    for table_id in ids:
        tables |= _rows(damaged, _TABLE, "tables WHERE id = ?", "id", table_id)
        keys |= _rows(damaged, "table_id, digest, holder", "keys WHERE table_id = ?", "digest", table_id)
        steps = _rows(
            damaged, "table_id, number, action, version", "steps WHERE table_id = ?", "number", table_id
        )
        sound.executemany("INSERT OR IGNORE INTO steps VALUES (?, ?, ?, ?)", steps)
    sound.executemany(f"INSERT OR IGNORE INTO tables VALUES ({', '.join('?' * 12)})", tables)
    sound.executemany(_ADD_LOST_TABLE, [(table_id,) for table_id in ids])
    lone = [(*key, HOST) for key in indexed if key_counts[key[0]] == 1]
    sound.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", [*keys, *lone])
    if version_of(damaged) >= _FIRST_WITH_HOUSEHOLDS:
        copies: set[Row] = set()
        for tree in ("sqlite_autoindex_household_pages_1", "household_pages_again"):
            source = f"household_pages INDEXED BY {tree}"
            copies |= _rows(damaged, "household, name, text", source, "household")
        # Of two copies, one may have lost its end to zeros.
        sound.executemany(_ADD_HOUSEHOLD_PAGE, sorted(copies, key=lambda row: "\0" in str(row[2])))


def _rows(sql: sqlite3.Connection, columns: str, source: str, order: str, *values: object) -> set[Row]:
    # Through a function, because a cursor drops the last row before a failure.
    rows: set[Row] = set()
    sql.create_function("keep", -1, lambda *row: rows.add(row))
    for direction in ("ASC", "DESC"):
        try:
            sql.execute(
                f"SELECT keep({columns}) FROM {source} ORDER BY {order} {direction}", values
            ).fetchall()
            break
        except sqlite3.DatabaseError as error:
            # Text that is no longer UTF-8 is a plain error. A failing disk must not pass for lost rows.
            if not is_damage(error) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
    return rows
