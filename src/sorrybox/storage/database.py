"""The SQL: tables, their steps, their tokens' hashes and households in one SQLite file."""

import logging
import sqlite3
import time
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

from sorrybox.storage import salvage
from sorrybox.storage.failures import FolderError, FolderGoneError, cause, is_damage
from sorrybox.storage.migrations import MIGRATIONS, migrate, version_of
from sorrybox.tables.seating import HOST, Seating
from sorrybox.tables.store import (
    Change,
    Deletion,
    Filing,
    Listed,
    Progress,
    Rekeying,
    Setup,
    Stored,
    StoredStep,
    Write,
)

T = TypeVar("T")

_ADD_STEPS = "INSERT INTO steps VALUES {rows}"
# A whole game crosses as one JSON value, since each row and statement costs a wait for the GIL.
_ADD_GAME = """
    INSERT INTO steps
    SELECT ?, key, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
"""
_READ_GAME = """
    SELECT json_group_array(json_array(action, version))
    FROM (SELECT action, version FROM steps WHERE table_id = ? ORDER BY number)
"""
_UPDATE_TABLES = """
    WITH new (id, version, revision, steps, turn, player, winner, company, updated) AS (VALUES {rows})
    UPDATE tables SET (version, revision, steps, turn, player, winner, company, updated) = (
        SELECT version, revision, steps, turn, player, winner, coalesce(company, tables.company), updated
        FROM new WHERE new.id = tables.id
    ) WHERE (id, revision) IN (SELECT id, revision - 1 FROM new)
"""
_SET_KEY = "INSERT OR REPLACE INTO keys SELECT id, ?, ? FROM tables WHERE id = ?"
_FILE_PAGES = "INSERT OR REPLACE INTO household_pages VALUES {rows}"
# The names from each first one to each last. A long text can lose its end unnoticed; then the copy is read.
_READ_PAGES = """
    SELECT json_group_object(name, CAST(CASE WHEN json_valid(text) THEN text ELSE (
        SELECT text FROM household_pages INDEXED BY household_pages_again
        WHERE household = page.household AND name = page.name
    ) END AS TEXT))
    FROM json_each(?) CROSS JOIN household_pages AS page INDEXED BY sqlite_autoindex_household_pages_1
    WHERE household = ? AND name BETWEEN json_extract(value, '$[0]') AND json_extract(value, '$[1]')
"""
_ROWS_AT_ONCE = 100  # An older SQLite takes 999 values in a statement.

# SQLite stores any value in any column, so what is read is checked.
_SETUP, _SEATING, _PROGRESS = TypeAdapter(Setup), TypeAdapter(Seating), TypeAdapter(Progress)
_STEPS, _LISTED = TypeAdapter(list[StoredStep]), TypeAdapter(Listed)

log = logging.getLogger(__name__)


def _listed(row: tuple[Any, ...]) -> Listed:
    try:
        return _LISTED.validate_python((*row[:4], _SEATING.validate_json(row[4]), *row[5:]))
    except ValueError:
        return Listed(row[0], row[1], row[2], game=str(row[3]))


class Database:
    """One connection, for one thread at a time. `Store` says what its methods do."""

    def __init__(self, path: Path) -> None:
        self._path, self._may_mend = path, True
        try:
            rescued = salvage.restore_first_page(path)
            self._sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            # Damaged text must fail as one table's bad value, not as a whole query.
            self._sql.text_factory = lambda data: data.decode(errors="replace")
            try:
                self.mending(self._prepare)
                self.mending(partial(salvage.put_back, self._sql, rescued))
                self._files = {file: file.stat().st_ino for file in self._open_files()}
            except BaseException:
                self._sql.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise FolderError(f"{path}: can't open the stored games: {cause(error, path.parent)}") from error

    def _prepare(self) -> None:
        if version_of(self._sql) > len(MIGRATIONS):
            raise sqlite3.NotSupportedError("a newer Sorrybox wrote them. Upgrade this one")
        self._sql.execute("PRAGMA journal_mode = WAL")
        self._sql.execute("PRAGMA synchronous = FULL")  # An acknowledged action survives a power cut too.
        self._sql.execute("PRAGMA fullfsync = ON")  # A Mac's plain fsync stops at the drive's cache.
        self._sql.execute("PRAGMA foreign_keys = ON")
        # Room for the pages of a few thousand live tables, so that each is read and folded back less often.
        self._sql.executescript("PRAGMA cache_size = 8000; PRAGMA wal_autocheckpoint = 8000;")
        migrate(self._sql)
        # Otherwise each statement that changes over 16 tables makes a file, for its own undoing.
        self._sql.execute("PRAGMA temp_store = MEMORY")

    def _open_files(self) -> list[Path]:
        """SQLite keeps its log beside the file itself, not beside a link to it."""
        log_file = Path(f"{self._path.resolve()}-wal")
        return [self._path, log_file] if log_file.exists() else [self._path]

    def close(self) -> None:
        """Fold the write-ahead log into the file. Closing alone wouldn't, while another program reads it."""
        try:
            self._sql.execute("PRAGMA busy_timeout = 500")
            is_blocked = self._sql.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0]
            trouble = "another program is reading it" if is_blocked else ""
        except sqlite3.Error as error:
            trouble = cause(error, self._path.parent)
        if trouble:
            log.warning("%s: keep its -wal file, which has the newest moves: %s", self._path, trouble)
        self._sql.close()

    def mending(self, work: Callable[[], T]) -> T:
        """Do something with the database. If that meets a damaged page, mend the file and do it again."""
        try:
            return work()
        except sqlite3.DatabaseError as damage:
            if not (self._may_mend and is_damage(damage)):
                raise
            try:
                salvage.rebuild(self._sql, self._path)
            except (OSError, sqlite3.Error) as error:
                self._may_mend = False  # Each attempt holds up every table.
                if not is_damage(error):
                    log.error(
                        "%s is damaged, and can't be mended: %s", self._path, cause(error, self._path.parent)
                    )
                raise damage from error
        return work()

    def write(self, writes: Sequence[Write]) -> None:
        """Store all of the writes or none."""
        changes = [write for write in writes if isinstance(write, Change)]
        with self._transaction():
            self._change(changes)
            for write in writes:
                if isinstance(write, Stored):
                    self._create(write)
                elif isinstance(write, Deletion):
                    self._sql.execute("DELETE FROM tables WHERE id = ?", (write.id,))
                elif isinstance(write, Rekeying):
                    self._set_keys(write.id, write.keys)
            self._file([write for write in writes if isinstance(write, Filing)])

    def read(self, table_id: str) -> Stored | None:
        row = self._sql.execute(
            "SELECT at_home, setup, company, updated, version, revision, steps, turn, player, winner"
            " FROM tables WHERE id = ?",
            (table_id,),
        ).fetchone()
        if row is None:
            return None
        at_home, setup, seating, updated, *progress = row
        (steps,) = self._sql.execute(_READ_GAME, (table_id,)).fetchone()
        return Stored(
            id=table_id,
            at_home=bool(at_home),
            setup=_SETUP.validate_json(setup),
            seating=_SEATING.validate_json(seating),
            progress=_PROGRESS.validate_python(progress),
            steps=_STEPS.validate_json(steps),
            keys=self.keys(table_id),
            updated=updated if isinstance(updated, float) else None,
        )

    def keys(self, table_id: str) -> dict[bytes, int]:
        return dict(self._sql.execute("SELECT digest, holder FROM keys WHERE table_id = ?", (table_id,)))

    def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        rows = self._sql.execute(
            "SELECT id, digest, min(holder), game, company, turn, player, winner, updated"
            " FROM keys JOIN tables ON id = table_id"
            f" WHERE digest IN ({', '.join('?' * len(digests))})"
            " GROUP BY id ORDER BY updated DESC LIMIT ?",
            (*digests, limit),
        )
        return list(map(_listed, rows))

    def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        at_home = self._sql.execute("SELECT id FROM tables WHERE at_home")
        hosts = self._sql.execute("SELECT table_id, digest FROM keys WHERE holder = ?", (HOST,))
        lost = {table_id for (table_id,) in at_home} - {table_id for table_id, each in hosts if each in held}
        with self._transaction():
            self._sql.executemany(
                "INSERT INTO keys VALUES (?, ?, ?)", [(each, digest, HOST) for each in lost]
            )
        return lost

    def pages(self, household: str, names: Sequence[str]) -> dict[str, str]:
        ranges = [(name, f"{name}\U0010ffff" if name.endswith("/") else name) for name in names]
        (found,) = self._sql.execute(_READ_PAGES, (orjson.dumps(ranges).decode(), household)).fetchone()
        return dict(orjson.loads(found))

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._sql.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._require_own_files()
            self._sql.execute("COMMIT")
        finally:
            if self._sql.in_transaction:
                self._sql.execute("ROLLBACK")

    def _require_own_files(self) -> None:
        """Writing to a deleted file succeeds, and is lost when the server stops."""
        with suppress(OSError):
            if all(file.stat().st_ino == inode for file, inode in self._files.items()):
                return
        raise FolderGoneError(f"{self._path} was removed or replaced. Put it back, or restart the server")

    def _create(self, table: Stored) -> None:
        self._sql.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                table.id,
                table.setup.game,
                table.at_home,
                _SETUP.dump_json(table.setup).decode(),
                _SEATING.dump_json(table.seating).decode(),
                *table.progress,
                table.updated or time.time(),
            ),
        )
        self._sql.execute(_ADD_GAME, (table.id, orjson.dumps(table.steps, default=tuple).decode()))
        self._set_keys(table.id, table.keys)

    def _change(self, changes: Sequence[Change]) -> None:
        now, rows, steps = time.time(), [], []
        for table_id, progress, added, seating, keys in changes:
            rows.append((table_id, *progress, seating and _SEATING.dump_json(seating).decode(), now))
            steps += [
                (table_id, number, *step) for number, step in enumerate(added, progress.steps - len(added))
            ]
            if not added:
                self._sql.execute(
                    "DELETE FROM steps WHERE table_id = ? AND number >= ?", (table_id, progress.steps)
                )
            self._set_keys(table_id, keys)
        # The folder's lock should make this impossible.
        if self._for_rows(_UPDATE_TABLES, rows) != len(rows):
            raise sqlite3.IntegrityError("something else has changed this table")
        self._for_rows(_ADD_STEPS, steps)

    def _file(self, filings: Sequence[Filing]) -> None:
        self._for_rows(_FILE_PAGES, [(each.household, each.name, each.text) for each in filings if each.text])
        if removed := [(each.household, each.name) for each in filings if not each.text]:
            self._sql.executemany("DELETE FROM household_pages WHERE household = ? AND name = ?", removed)

    def _set_keys(self, table_id: str, keys: Mapping[bytes, int | None]) -> None:
        for digest, holder in keys.items():
            if holder is None:
                self._sql.execute("DELETE FROM keys WHERE table_id = ? AND digest = ?", (table_id, digest))
            else:
                self._sql.execute(_SET_KEY, (digest, holder, table_id))

    def _for_rows(self, statement: str, rows: Sequence[tuple[Any, ...]]) -> int:
        """Run a statement on many rows at once, and count those changed.

        After each statement this thread must win the GIL back, which under load takes a millisecond.
        """
        before = self._sql.total_changes
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[first : first + _ROWS_AT_ONCE]
            marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            self._sql.execute(statement.format(rows=marks), [value for row in some for value in row])
        return self._sql.total_changes - before
