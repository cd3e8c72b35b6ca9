"""The SQL: tables, their steps and their tokens' hashes in one SQLite file."""

import sqlite3
import time
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from sorrybox.storage.folder import FolderError
from sorrybox.tables.seating import HOST, Seating
from sorrybox.tables.store import Change, Deletion, Listed, Progress, Setup, Stored, StoredStep, Write

# Entry n takes a database from `user_version` n to n + 1. Add to the end; never edit.
MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        at_home INTEGER NOT NULL,  -- created on the server's own machine
        setup TEXT NOT NULL,
        company TEXT NOT NULL,
        version INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        steps INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        player INTEGER,
        winner INTEGER,
        updated REAL NOT NULL
    );
    CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        action TEXT NOT NULL,
        version INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE keys (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        digest BLOB NOT NULL,
        holder INTEGER NOT NULL,
        PRIMARY KEY (table_id, digest)
    ) WITHOUT ROWID;
    CREATE INDEX keys_by_digest ON keys (digest);
    """,
)


_ADD_STEPS = "INSERT INTO steps VALUES {rows}"
_UPDATE_TABLES = """
    WITH new (id, version, revision, steps, turn, player, winner, company, updated) AS (VALUES {rows})
    UPDATE tables SET (version, revision, steps, turn, player, winner, company, updated) = (
        SELECT version, revision, steps, turn, player, winner, coalesce(company, tables.company), updated
        FROM new WHERE new.id = tables.id
    ) WHERE (id, revision) IN (SELECT id, revision - 1 FROM new)
"""
_ROWS_AT_ONCE = 100  # An older SQLite takes 999 values in a statement.

# SQLite stores any value in any column, so what is read is checked.
_SETUP, _SEATING, _PROGRESS = TypeAdapter(Setup), TypeAdapter(Seating), TypeAdapter(Progress)
_STEPS, _LISTED = TypeAdapter(list[StoredStep]), TypeAdapter(Listed)


def _listed(row: tuple[Any, ...]) -> Listed:
    try:
        return _LISTED.validate_python((*row[:4], _SEATING.validate_json(row[4]), *row[5:]))
    except ValueError:
        return Listed(row[0], row[1], row[2], game=str(row[3]))


class Database:
    """One connection, for one thread at a time. `Store` says what its methods do."""

    def __init__(self, path: Path) -> None:
        try:
            self._sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise FolderError(f"{path}: can't open the stored games: {error}") from error
        # Damaged text must fail as one table's bad value, not as a whole query.
        self._sql.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._prepare()
        except sqlite3.Error as error:
            self._sql.close()
            raise FolderError(
                f"{path}: can't open the stored games: {error}. "
                "Restore the file from a backup, or choose another folder with --data"
            ) from error

    def _prepare(self) -> None:
        (found,) = self._sql.execute("PRAGMA user_version").fetchone()
        if found > len(MIGRATIONS):
            raise sqlite3.NotSupportedError("a newer Sorrybox wrote them")
        self._sql.execute("PRAGMA journal_mode = WAL")
        self._sql.execute("PRAGMA synchronous = FULL")  # An acknowledged action survives a power cut too.
        self._sql.execute("PRAGMA foreign_keys = ON")
        # Room for the pages of a few thousand live tables, so that each is read and folded back less often.
        self._sql.executescript("PRAGMA cache_size = 8000; PRAGMA wal_autocheckpoint = 8000;")
        for number, script in enumerate(MIGRATIONS[found:], start=found + 1):
            self._sql.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def close(self) -> None:
        """Close the file, folding the write-ahead log into it."""
        self._sql.close()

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

    def read(self, table_id: str) -> Stored | None:
        row = self._sql.execute(
            "SELECT at_home, setup, company, version, revision, steps, turn, player, winner"
            " FROM tables WHERE id = ?",
            (table_id,),
        ).fetchone()
        if row is None:
            return None
        at_home, setup, seating, *progress = row
        steps = self._sql.execute(
            "SELECT action, version FROM steps WHERE table_id = ? ORDER BY number", (table_id,)
        )
        return Stored(
            id=table_id,
            at_home=bool(at_home),
            setup=_SETUP.validate_json(setup),
            seating=_SEATING.validate_json(seating),
            progress=_PROGRESS.validate_python(progress),
            steps=_STEPS.validate_python(steps.fetchall()),
            keys=self.keys(table_id),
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

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._sql.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._sql.execute("COMMIT")
        finally:
            if self._sql.in_transaction:
                self._sql.execute("ROLLBACK")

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
                time.time(),
            ),
        )
        self._for_rows(_ADD_STEPS, [(table.id, number, *step) for number, step in enumerate(table.steps)])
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
        if self._for_rows(_UPDATE_TABLES, rows) != len(
            rows
        ):  # The folder's lock should make this impossible.
            raise sqlite3.IntegrityError("something else has changed this table")
        self._for_rows(_ADD_STEPS, steps)

    def _set_keys(self, table_id: str, keys: Mapping[bytes, int | None]) -> None:
        for digest, holder in keys.items():
            if holder is None:
                self._sql.execute("DELETE FROM keys WHERE table_id = ? AND digest = ?", (table_id, digest))
            else:
                self._sql.execute("INSERT INTO keys VALUES (?, ?, ?)", (table_id, digest, holder))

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
