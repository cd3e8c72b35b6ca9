"""A resumed record's file, kept as its writer left it: only what play has changed is written anew."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

import tomlkit

from sorrybox.cli.play.setup import HUMAN
from sorrybox.records.record import Reading, Record
from sorrybox.records.turns import as_turns
from sorrybox.support.checks import key_of
from sorrybox.support.documents import dump_toml


class TypedRecord:
    def __init__(self, reading: Reading) -> None:
        read = reading.record
        self._reading = reading
        # Seats that go without saying stay unsaid.
        self._saved = replace(read, seats=read.seats or (HUMAN,) * read.game.players)
        self._document = tomlkit.parse(reading.text)
        table, key = self._place("turns")
        self._turns = table[key]
        self._typed = list(self._turns)
        if not self._typed:
            self._turns.multiline(True)

    def dumps(self, record: Record) -> str:
        self._write_turns(record.actions)
        for name in ("names", "seats", "dice_seed"):
            if (value := getattr(record, name)) != getattr(self._saved, name):
                self._write(name, value)
        self._saved = record
        return self._document.as_string()

    def _write(self, name: str, value: object) -> None:
        table, key = self._place(name)
        if not value:
            table.pop(key, None)
        else:
            table[key] = tomlkit.parse(dump_toml({name: value}))[name]

    def _write_turns(self, actions: tuple[str, ...]) -> None:
        entries = list(self._entries(actions))
        for index, entry in enumerate(entries):
            if index == len(self._turns):
                self._turns.append(entry)
            elif self._turns[index] != entry:
                self._turns[index] = entry

    def _entries(self, actions: tuple[str, ...]) -> Iterator[Any]:
        """The typed entries, as far as no undo has reached them, and then the new turns."""
        read, spans = self._reading.record.actions, self._reading.spans
        if actions == read:
            yield from self._typed
            return
        same = sum(takewhile(bool, map(str.__eq__, read, actions)))
        done = 0
        for number, (typed, span) in enumerate(zip(self._typed, spans, strict=True), 1):
            # An entry runs on to the next one; the last, to the end of its turn.
            stop = spans[number].start if number < len(spans) else span.stop
            while number == len(spans) and stop < len(actions) and not actions[stop].startswith("roll"):
                stop += 1
            if span.stop > same:
                yield "; ".join(actions[span.start : stop])
            elif added := actions[span.stop : stop]:
                yield "; ".join(filter(None, [typed.rstrip(" ;,"), *added]))
            else:
                yield typed
            done = stop
        yield from as_turns(actions[done:])

    def _place(self, name: str) -> tuple[Any, str]:
        """The table that holds a key, and its spelling there. One that is missing belongs at the top."""
        tables: list[Any] = [self._document]
        for table in tables:
            for key, value in table.items():
                if key_of(key) == name:
                    return table, key
                if isinstance(value, dict):
                    tables.append(value)
        return self._document, name
