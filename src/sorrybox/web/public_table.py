"""A table as the public routes give it: whole, and in English. docs/http.md describes the keys."""

from typing import Any
from weakref import WeakKeyDictionary

import orjson

from sorrybox.support.catalogue import english
from sorrybox.tables.answers import Event, SeatNow, TableNow
from sorrybox.tables.showing import showing
from sorrybox.tables.table import Table


class _Public:
    """Made once for each change however many read it. The next has most of the same events."""

    def __init__(self) -> None:
        self._now: TableNow | None = None
        self._json = b""
        self._seats: list[SeatNow] = []
        self._named_seats: list[dict[str, Any]] = []
        self._events: dict[tuple[int, int], orjson.Fragment] = {}

    def json(self, table: Table) -> bytes:
        shown = showing(table)
        if shown.now is self._now:
            return self._json
        self._now, choices = shown.now, shown.choices()
        if shown.now["seats"] is not self._seats:
            self._seats, self._events = shown.now["seats"], {}
            self._named_seats = [{**seat, "name": english(seat["name"])} for seat in self._seats]
        self._events = {
            (key := (index, table.versions[index])): self._events.get(key) or self._worded(shown.event(index))
            for index in shown.recent()
        }
        walls, slots, legal = {}, choices["slots"], list[str]()
        for wall in choices["walls"]:
            walls[wall] = [slot for slot in slots if slot != wall] if wall in slots else slots
            legal += map(f"wall {wall} ".__add__, walls[wall])
        legal += [each["action"] for each in (*choices["moves"], *choices["claws"], *choices["takes"])]
        drawn = {
            "walls": walls,
            "moves": choices["moves"],
            "claws": choices["claws"],
            "takes": choices["takes"],
        }
        self._json = orjson.dumps(
            {
                **shown.now,
                "seats": self._named_seats,
                "choices": drawn,
                "legal": legal + choices["others"],
                "events": list(self._events.values()),
            }
        )
        return self._json

    def _worded(self, event: Event) -> orjson.Fragment:
        text = english(event["told"], [seat["name"] for seat in self._named_seats])
        when = {"index": event["index"], "turn": event["turn"], "version": event["version"]}
        return orjson.Fragment(
            orjson.dumps({**event["details"], **when, "text": text, "view": event["view"]})
        )


_tables: WeakKeyDictionary[Table, _Public] = WeakKeyDictionary()


def public_table(table: Table) -> bytes:
    return (_tables.get(table) or _tables.setdefault(table, _Public())).json(table)
