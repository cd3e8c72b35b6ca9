"""A record and its steps, as the terminal tells them."""

from collections.abc import Sequence
from dataclasses import replace

from sorrybox.cli.console import worded
from sorrybox.games.log import paragraph
from sorrybox.records.record import Record
from sorrybox.records.steps import Step
from sorrybox.support.messages import Message, message
from sorrybox.support.text import visible


def told(step: Step) -> Message:
    """The log's entry. A page draws the dice of Shakin' beside it, so here their faces are spelled out."""
    before = step.before
    entry = before.told(before.details(step.action), step.after)
    thrown = before.faces(step.action) if before.is_chance else []
    if not (regular := [face for die, face in thrown if die == "regular"]):
        return entry
    roll, *sequel = entry["facts"]["sentences"] if entry["key"] == "paragraph" else [entry]
    return paragraph(roll, message("terminal.faces", faces=regular, blue=dict(thrown)["blue"]), *sequel)


def with_names(record: Record, names: Sequence[str] = ()) -> Record:
    """With other names, if any are given. One with nothing to see gives way to the seat's colour."""
    given = replace(record, names=tuple(names) or record.names).names
    usual = (worded(message("name.person", color=color)) for color in record.game.colors)
    return replace(
        record, names=tuple(visible(name) or other for name, other in zip(given, usual, strict=True))
    )
