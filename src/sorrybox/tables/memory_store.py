"""A store that keeps its tables in a dictionary, and the rules of any store that holds whole tables."""

import time
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from sorrybox.support.messages import message
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.seating import HOST
from sorrybox.tables.store import (
    Change,
    Deletion,
    Filing,
    Listed,
    Rekeying,
    Stored,
    TableWrite,
    Write,
    rekeyed,
)


class MemoryStore:
    def __init__(self) -> None:
        self._tables: dict[str, Stored] = {}
        self._pages: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by household

    async def save(self, *writes: Write) -> None:
        changes = [write for write in writes if not isinstance(write, Filing)]
        for write, table in [(write, after(await self.read(write.id), write)) for write in changes]:
            self._tables.pop(write.id, None)
            if table:
                self._tables[write.id] = replace(table, updated=table.updated or time.time())
        for household, name, _, text in (write for write in writes if isinstance(write, Filing)):
            self._pages[household].pop(name, None)
            if text is not None:
                self._pages[household][name] = text

    async def read(self, table_id: str) -> Stored | None:
        return self._tables.get(table_id)

    async def keys(self, table_id: str) -> dict[bytes, int]:
        table = await self.read(table_id)
        return dict(table.keys) if table else {}

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        return listing(reversed(self._tables.values()), digests)[:limit]

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        lost = set()
        for table in list(self._tables.values()):
            if table.at_home and is_lost(table.keys, held):
                self._tables[table.id] = replace(table, keys={**table.keys, digest: HOST})
                lost.add(table.id)
        return lost

    async def pages(self, household: str, names: Sequence[str]) -> dict[str, str]:
        kept = self._pages.get(household, {})
        if folders := tuple(name for name in names if name.endswith("/")):
            names = [*names, *(name for name in kept if name.startswith(folders))]
        return {name: kept[name] for name in names if name in kept}

    async def close(self) -> None:
        """Every write is over as soon as it begins."""


def after(old: Stored | None, write: TableWrite) -> Stored | None:
    """What a write makes of a table. Raises NotStoredError if it doesn't follow from `old`."""
    match write:
        case Deletion():
            return None
        case Rekeying():
            return old and replace(old, keys=rekeyed(old.keys, write.keys))
        case Stored() if old is None:
            return write
        case Change() if old and old.progress.revision == write.progress.revision - 1:
            steps = [*old.steps[: write.progress.steps - len(write.added)], *write.added]
            seating, keys = write.seating or old.seating, rekeyed(old.keys, write.keys)
            return replace(
                old, progress=write.progress, steps=steps, seating=seating, keys=keys, updated=None
            )
    raise NotStoredError(message("refused.changed_elsewhere"))


def listing(tables: Iterable[Stored], digests: Sequence[bytes]) -> list[Listed]:
    """A line for each table at which one of the tokens is known, the last changed first."""
    lines, held = [], set(digests)
    for table in tables:
        if known := [(holder, digest) for digest, holder in table.keys.items() if digest in held]:
            (holder, digest), now = min(known), table.progress
            summary = table.setup.game, table.seating, now.turn, now.player, now.winner, table.updated or 0
            lines.append(Listed(table.id, digest, holder, *summary))
    return sorted(lines, key=lambda line: line.updated, reverse=True)


def is_lost(keys: Mapping[bytes, int], held: Container[bytes]) -> bool:
    """Whether none of the creator's tokens is held."""
    return not any(key in held for key, holder in keys.items() if holder == HOST)
