"""A store that keeps its tables in a dictionary, and the rules of any store that holds whole tables."""

import time
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from sorrybox.support.messages import message
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.seating import HOST
from sorrybox.tables.store import Change, Deletion, Listed, Stored, Withdrawal, Write


class MemoryStore:
    def __init__(self) -> None:
        self._tables: dict[str, tuple[Stored, float]] = {}  # each with the time of its last change

    async def save(self, *writes: Write) -> None:
        for table_id, table in [(write.id, after(await self.read(write.id), write)) for write in writes]:
            self._tables.pop(table_id, None)
            if table:
                self._tables[table_id] = table, time.time()

    async def read(self, table_id: str) -> Stored | None:
        return self._tables[table_id][0] if table_id in self._tables else None

    async def keys(self, table_id: str) -> dict[bytes, int]:
        table = await self.read(table_id)
        return dict(table.keys) if table else {}

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        return listing(reversed(self._tables.values()), digests)[:limit]

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        lost = set()
        for table, updated in list(self._tables.values()):
            if table.at_home and is_lost(table.keys, held):
                self._tables[table.id] = replace(table, keys={**table.keys, digest: HOST}), updated
                lost.add(table.id)
        return lost

    async def close(self) -> None:
        """Every write is over as soon as it begins."""


def after(old: Stored | None, write: Write) -> Stored | None:
    """What a write makes of a table. Raises NotStoredError if it doesn't follow from `old`."""
    match write:
        case Deletion():
            return None
        case Withdrawal() if old:
            return replace(old, keys={key: each for key, each in old.keys.items() if key != write.digest})
        case Stored() if old is None:
            return write
        case Change() if old and old.progress.revision == write.progress.revision - 1:
            steps = [*old.steps[: write.progress.steps - len(write.added)], *write.added]
            keys = {key: holder for key, holder in {**old.keys, **write.keys}.items() if holder is not None}
            seating = write.seating or old.seating
            return replace(old, progress=write.progress, steps=steps, seating=seating, keys=keys)
    raise NotStoredError(message("refused.changed_elsewhere"))


def listing(tables: Iterable[tuple[Stored, float]], digests: Sequence[bytes]) -> list[Listed]:
    """A line for each table, given with the time of its last change, at which one of the tokens is known."""
    lines, held = [], set(digests)
    for table, updated in tables:
        if known := [(holder, digest) for digest, holder in table.keys.items() if digest in held]:
            (holder, digest), now = min(known), table.progress
            summary = table.setup.game, table.seating, now.turn, now.player, now.winner, updated
            lines.append(Listed(table.id, digest, holder, *summary))
    return lines


def is_lost(keys: Mapping[bytes, int], held: Container[bytes]) -> bool:
    """Whether none of the creator's tokens is held."""
    return not any(key in held for key, holder in keys.items() if holder == HOST)
