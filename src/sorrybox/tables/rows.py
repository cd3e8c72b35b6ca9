"""A table as two texts, its head and its steps: how the app's database and a backup hold it."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict

from sorrybox.tables.seating import Seat, Seating
from sorrybox.tables.store import Progress, Setup, Stored, StoredStep


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@contextmanager
def as_damage() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError) as error:
        raise ValueError("what is stored is not a table") from error


def head_of(table: Stored) -> str:
    return compact(
        {
            "at_home": table.at_home,
            "setup": vars(table.setup),
            "seating": asdict(table.seating),
            "progress": table.progress._asdict(),
            "keys": {key.hex(): holder for key, holder in table.keys.items()},
            "updated": table.updated or time.time(),
        }
    )


def keys_in(head: str | None) -> dict[bytes, int]:
    """Read apart from the rest, so that a damaged table is still listed for its owner."""
    with suppress(ValueError), as_damage():
        return {bytes.fromhex(key): int(holder) for key, holder in json.loads(head or "")["keys"].items()}
    return {}


def table_in(table_id: str, head: str, steps: str = "[]") -> Stored:
    """Raises ValueError if the texts make no table."""
    with as_damage():
        parts = json.loads(head)
        seats = tuple(Seat(**seat) for seat in parts["seating"]["seats"])
        return Stored(
            id=table_id,
            at_home=parts["at_home"],
            setup=Setup(**parts["setup"]),
            seating=Seating(**parts["seating"] | {"seats": seats}),
            progress=Progress(**parts["progress"]),
            steps=[StoredStep(*step) for step in json.loads(steps)],
            keys=keys_in(head),
            updated=float(parts["updated"]),
        )
