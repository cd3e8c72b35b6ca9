"""A record's `turns` as people type them: numbered, with commas between actions, or with no `end`."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import NotationError
from sorrybox.games.phases import Phase
from sorrybox.records.steps import Step
from sorrybox.support.checks import sequence, string
from sorrybox.support.documents import Document
from sorrybox.support.errors import InputError, Place
from sorrybox.support.files import MAX_BYTES
from sorrybox.support.messages import message
from sorrybox.support.text import plain

_END = "end"
_COLORED = re.compile(rf"(move|claw|take)\D*?({'|'.join(COLORS)})")
_NUMBER = re.compile(r"\s*(?:turn\s*)?[0-9]+\s*[.:)]", re.IGNORECASE)
_ACTION = re.compile("[^;\uff1b\u037e]+")
_COMMA = re.compile("[,\uff0c\n]")
# The most parts that commas may cut one action into: a word, and every die of Shakin'.
_MOST_PARTS = 18


def as_turns(actions: Iterable[str]) -> list[str]:
    """Each roll begins an entry."""
    turns: list[list[str]] = []
    for action in actions:
        if action.startswith("roll") or not turns:
            turns.append([])
        turns[-1].append(action)
    return list(map("; ".join, turns))


def played(
    document: Document, turns: object, start: State, step_after: Callable[[Step | None, str, int], Step]
) -> tuple[list[str], list[range]]:
    """Every action, and for each entry those that it spells out. An `end` may go without saying."""
    actions: list[str] = []
    spans: list[range] = []
    last, unsaid = None, 0

    def take(written: str, entry: int) -> None:
        nonlocal last
        try:
            last = step_after(last, written, entry)
        except InputError as error:
            if colors := _colors_meant(written, last.after if last else start, entry):
                line, setting = document.line_of("turns", entry), f"colors = {json.dumps(colors)}"
                advice = message("record.other_colors", cause=error.message, line=line, setting=setting)
                raise InputError(advice) from error
            raise
        actions.append(last.action)

    def is_open() -> bool:
        return last is not None and last.after.phase == Phase.PLAY

    for entry, turn in enumerate(sequence(turns, "turns"), 1):
        first = len(actions)
        for index, written in enumerate(_typed(turn, message("record.turn", turn=entry), start)):
            if index == 0 and written.startswith("roll") and is_open():
                take(_END, entry - 1)
                first, unsaid = first + 1, unsaid + 1
            take(written, entry)
        spans.append(range(first, len(actions)))
    # Whoever never writes `end` has left it out of the last turn too, unless that is a bare roll.
    never_said = 0 < unsaid == actions.count(_END)
    if never_said and last and not last.action.startswith("roll") and last.after.objection(_END) is None:
        take(_END, len(spans))
    return actions, spans


def _colors_meant(written: str, state: State, entry: int) -> list[str] | None:
    """A seating that would explain a refused action, if it names a colour that seems to sit elsewhere."""
    game, seat, found = state.game, state.player, _COLORED.match(written)
    if not found or seat is None or state.is_chance:
        return None
    verb, color = found.groups()
    in_wrong_seat = verb == "move" and entry <= game.players and color not in game.sets[seat]
    if color in game.colors_in_play and not in_wrong_seat:
        return None
    replaced = game.colors[seat if verb == "move" else (seat + 1) % game.players]
    return [{replaced: color, color: replaced}.get(each, each) for each in game.colors]


def _typed(turn: object, place: Place, start: State) -> Iterator[str]:
    """An entry's actions. Lazily, so that a mistake is met before any work is spent on what follows it."""
    text = string(turn, place, MAX_BYTES)
    number = _NUMBER.match(text)
    for run in _ACTION.finditer(text, number.end() if number else 0):
        parts = [plain(string(part, place)) for part in _COMMA.split(run[0])]
        yield from _joined(list(filter(None, parts)), start)


def _joined(parts: list[str], start: State) -> Iterator[str]:
    """A comma may part two actions, or stand inside one as in `roll 4, wall`."""
    done = 0
    while done < len(parts) - 1:
        length = _length_of_first(parts[done : done + _MOST_PARTS], start)
        yield " ".join(parts[done : done + length])
        done += length
    yield from parts[done:]


def _length_of_first(parts: list[str], start: State) -> int:
    for length in range(1, len(parts) + 1):
        with suppress(NotationError):
            start.read(" ".join(parts[:length]))
            return length
    return 1
