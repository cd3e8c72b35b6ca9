"""Tables kept in the browser's IndexedDB, which every tab's service shares. docs/app.md gives the layout."""

import json
import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any, Protocol

from sorrybox.support.messages import message
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.memory_store import after, is_lost, listing
from sorrybox.tables.seating import HOST, Seat, Seating
from sorrybox.tables.service import Service
from sorrybox.tables.store import Listed, Progress, Setup, Stored, StoredStep, Withdrawal, Write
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

    async def swap(self, rows: str) -> str:
        """Write a JSON list of rows, if each head still is what the row says it `was`.

        Answers "done" once they are on disk. Otherwise none is written: "changed", "full" or "refused".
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
        # If another tab got in between, the second try finds that a change no longer follows.
        while not await self._swap([await self._row_after(write) for write in writes]):
            pass

    async def read(self, table_id: str) -> Stored | None:
        return _table(_parsed(await self._rows.read(table_id)))

    async def keys(self, table_id: str) -> dict[bytes, int]:
        return _keys(_parsed(await self._rows.read(table_id))["head"])

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        tables, damaged = [], []
        for row in _parsed(await self._rows.heads()):
            try:
                if table := _table(row):
                    with _as_damage():
                        tables.append((table, float(json.loads(row["head"])["updated"])))
            except ValueError:
                held = [(holder, key) for key, holder in _keys(row["head"]).items() if key in digests]
                damaged += [Listed(row["id"], key, holder) for holder, key in sorted(held)[:1]]
        tables.sort(key=lambda each: each[1], reverse=True)
        return [*listing(tables, digests), *damaged][:limit]

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        while True:
            rows = []
            for row in _parsed(await self._rows.heads()):
                with suppress(ValueError), _as_damage():
                    head = json.loads(row["head"])
                    if head["at_home"] and is_lost(_keys(row["head"]), held):
                        head["keys"][digest.hex()] = HOST
                        rows.append({"id": row["id"], "was": row["head"], "head": _json(head)})
            if not rows or await self._swap(rows):
                return {row["id"] for row in rows}

    async def close(self) -> None:
        """The browser finishes or drops a transaction by itself."""

    async def _row_after(self, write: Write) -> dict[str, str | None]:
        row = _parsed(await self._rows.read(write.id))
        if isinstance(write, Withdrawal) and write.digest in _keys(row["head"]):
            head = json.loads(row["head"])  # The rest of it may be damaged.
            del head["keys"][write.digest.hex()]
            return {"id": write.id, "was": row["head"], "head": _json(head)}
        old = None
        with suppress(ValueError):  # A damaged table can still be deleted.
            old = _table(row)
        try:
            table = after(old, write)
        except NotStoredError:
            self._behind(write.id)  # A tab that was killed may never have told of its last change.
            raise
        head, steps = (_head(table), _json(table.steps)) if table else (None, None)
        return {"id": write.id, "was": row["head"], "head": head, "steps": steps}

    async def _swap(self, rows: Sequence[object]) -> bool:
        match await self._rows.swap(_json(rows)):
            case "done":
                return True
            case "changed":
                return False
            case "full":
                raise NotStoredError(message("app.not_saved_full"))
        raise NotStoredError(message("app.not_saved"))


def _parsed(answer: str) -> Any:
    if not answer:
        raise NotStoredError(message("app.storage_refused"))
    return json.loads(answer)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("what is stored is not a table") from error


def _head(table: Stored) -> str:
    return _json(
        {
            "at_home": table.at_home,
            "setup": vars(table.setup),
            "seating": asdict(table.seating),
            "progress": table.progress._asdict(),
            "keys": {key.hex(): holder for key, holder in table.keys.items()},
            "updated": time.time(),
        }
    )


def _keys(head: str | None) -> dict[bytes, int]:
    """Read apart from the rest, so that a damaged table is still listed for its owner."""
    with suppress(ValueError), _as_damage():
        return {bytes.fromhex(key): int(holder) for key, holder in json.loads(head or "")["keys"].items()}
    return {}


def _table(row: dict[str, str]) -> Stored | None:
    if row["head"] is None:
        return None
    with _as_damage():
        head = json.loads(row["head"])
        seats = tuple(Seat(**seat) for seat in head["seating"]["seats"])
        return Stored(
            id=row["id"],
            at_home=head["at_home"],
            setup=Setup(**head["setup"]),
            seating=Seating(**head["seating"] | {"seats": seats}),
            progress=Progress(**head["progress"]),
            steps=[StoredStep(*step) for step in json.loads(row.get("steps", "[]"))],
            keys=_keys(row["head"]),
        )
