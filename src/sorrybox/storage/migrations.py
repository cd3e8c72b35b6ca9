"""The database's layout, version by version."""

import sqlite3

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
    # The index becomes a whole second copy of the keys, so that no one damaged page locks players out.
    """
    DROP INDEX keys_by_digest;
    CREATE INDEX keys_by_digest ON keys (digest, holder);
    """,
    # Households. Here too the index is a whole second copy.
    """
    CREATE TABLE household_pages (
        household TEXT NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (household, name)
    ) WITHOUT ROWID;
    CREATE INDEX household_pages_again ON household_pages (household, name, text);
    """,
)


def version_of(sql: sqlite3.Connection) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(sql: sqlite3.Connection) -> None:
    for number in range(version_of(sql), len(MIGRATIONS)):
        try:
            sql.executescript(f"BEGIN; {MIGRATIONS[number]} PRAGMA user_version = {number + 1}; COMMIT;")
        finally:
            sql.rollback()
