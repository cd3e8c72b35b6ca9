"""Tables and the household in IndexedDB, which every tab's service shares. docs/app.md gives the layout."""

import json
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from sorrybox.support.messages import message
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.rows import as_damage, compact, head_of, keys_in, table_in
from sorrybox.tables.seating import HOST
from sorrybox.tables.service import Service
from sorrybox.tables.store import (
    Change,
    Deletion,
    Filing,
    Listed,
    OutdatedError,
    Rekeying,
    Stored,
    TableWrite,
    Write,
    rekeyed,
)
from sorrybox.tables.workers import Workers

HOME_KEY = "device"  # The app's page always sends this, as every table is the device's own.


class Rows(Protocol):
    """What static/app/database.js offers. A row is a table's `id`, and its `head` and `steps` as JSON.

    A read that the browser refuses answers with no text.
    """

    async def read(self, table_id: str) -> str:
        """A row as JSON, with nulls if there is no such table."""

    async def heads(self) -> str:
        """Every row without its steps, as a JSON list."""

    async def pages(self, keys: str) -> str:
        """Households' pages by key, for a JSON list of keys. One that ends in a slash is a folder."""

    async def swap(self, rows: str, pages: str) -> str:
        """Write JSON lists of rows and of pages, if each head and text still is what it `was`.

        Answers "done" once they are on disk. Otherwise none is written: "changed" for a head, "outdated"
        for a page, "full" or "refused".
        """

    async def changed(self) -> str:
        """Wait for the id of a table that another tab, or a restored backup, has changed."""


def browser_service(rows: Rows, workers: Workers) -> Service:
    """A tab's service, which keeps up with the other tabs' services."""

    def catch_up(table_id: str) -> None:
        service.start(service.tables.catch_up(table_id))

    async def follow() -> None:
        while True:
            catch_up(await rows.changed())

    service = Service(BrowserStore(rows, catch_up), workers, HOME_KEY)
    service.start(follow())
    return service


class BrowserStore:
    """`behind` is told of a table for which a write came too late."""

    def __init__(self, rows: Rows, behind: Callable[[str], None]) -> None:
        self._rows, self._behind = rows, behind

    async def save(self, *writes: Write) -> None:
        changes = [write for write in writes if not isinstance(write, Filing)]
        pages = [
            {"key": f"{write.household}/{write.name}", "was": write.was, "text": write.text}
            for write in writes
            if isinstance(write, Filing)
        ]
        # If another tab got in between, the second try finds that a change no longer follows.
        while not await self._swap([await self._row_after(write) for write in changes], pages):
            pass

    async def read(self, table_id: str) -> Stored | None:
        return _table(_parsed(await self._rows.read(table_id)))

    async def keys(self, table_id: str) -> dict[bytes, int]:
        return keys_in(_parsed(await self._rows.read(table_id))["head"])

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        lines, held = [], set(digests)
        for row in _parsed(await self._rows.heads()):
            table = _sound_table(row)
            keys = table.keys if table else keys_in(row["head"])
            if known := [(holder, digest) for digest, holder in keys.items() if digest in held]:
                holder, digest = min(known)
                lines.append(_line(table, digest, holder) if table else Listed(row["id"], digest, holder))
        return sorted(lines, key=lambda line: line.updated, reverse=True)[:limit]

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        while True:
            rows = []
            for row in _parsed(await self._rows.heads()):
                with suppress(ValueError), as_damage():
                    head = json.loads(row["head"])
                    hosts = (key for key, holder in keys_in(row["head"]).items() if holder == HOST)
                    if head["at_home"] and not any(key in held for key in hosts):
                        head["keys"][digest.hex()] = HOST
                        rows.append({"id": row["id"], "was": row["head"], "head": compact(head)})
            if not rows or await self._swap(rows):
                return {row["id"] for row in rows}

    async def pages(self, household: str, names: Sequence[str]) -> dict[str, str]:
        found = _parsed(await self._rows.pages(compact([f"{household}/{name}" for name in names])))
        return {key.removeprefix(f"{household}/"): text for key, text in found.items()}

    async def close(self) -> None:
        """The browser finishes or drops a transaction by itself."""

    async def _row_after(self, write: TableWrite) -> dict[str, str | None]:
        row = _parsed(await self._rows.read(write.id))
        if isinstance(write, Rekeying):
            text = row["head"]
            if keys := keys_in(text):  # The rest of it may be damaged.
                keys = rekeyed(keys, write.keys)
                text = compact(json.loads(text) | {"keys": {key.hex(): keys[key] for key in keys}})
            return {"id": write.id, "was": row["head"], "head": text}
        if isinstance(write, Deletion):
            return {"id": write.id, "was": row["head"], "head": None}
        if not (table := _after(_sound_table(row), write)):
            self._behind(write.id)  # A tab that was killed may never have told of its last change.
            raise NotStoredError(message("refused.changed_elsewhere"))
        return {"id": write.id, "was": row["head"], "head": head_of(table), "steps": compact(table.steps)}

    async def _swap(self, rows: Sequence[object], pages: Sequence[object] = ()) -> bool:
        match await self._rows.swap(compact(rows), compact(pages)):
            case "done":
                return True
            case "changed":
                return False
            case "outdated":
                raise OutdatedError
            case "full":
                raise NotStoredError(message("app.not_saved_full"))
        raise NotStoredError(message("app.not_saved"))


def _parsed(answer: str) -> Any:
    if not answer:
        raise NotStoredError(message("app.storage_refused"))
    return json.loads(answer)


def _table(row: dict[str, str]) -> Stored | None:
    return None if row["head"] is None else table_in(row["id"], row["head"], row.get("steps") or "[]")


def _sound_table(row: dict[str, str]) -> Stored | None:
    with suppress(ValueError):
        return _table(row)
    return None


def _after(old: Stored | None, write: Stored | Change) -> Stored | None:
    """What a write makes of a table. None if it doesn't follow from `old`."""
    if isinstance(write, Stored):
        return None if old else write
    if not old or old.progress.revision != write.progress.revision - 1:
        return None
    steps = [*old.steps[: write.progress.steps - len(write.added)], *write.added]
    seating, keys = write.seating or old.seating, rekeyed(old.keys, write.keys)
    return replace(old, progress=write.progress, steps=steps, seating=seating, keys=keys, updated=None)


def _line(table: Stored, digest: bytes, holder: int) -> Listed:
    game, now, updated = table.setup.game, table.progress, table.updated or 0
    return Listed(table.id, digest, holder, game, table.seating, now.turn, now.player, now.winner, updated)
