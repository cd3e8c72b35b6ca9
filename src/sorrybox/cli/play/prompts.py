"""Asking the person at the keyboard."""

import sys
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rich.cells import cell_len, set_cell_size

from sorrybox.cli.console import console, draw, say, worded
from sorrybox.support.messages import Message, message
from sorrybox.support.text import plain, printable

if sys.stdin and sys.stdin.isatty():
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it gives `input` line editing and history)


class Leave(Exception):
    """The player typed `quit`, or the input has ended."""


def ask(prompt: Message | str) -> str:
    try:
        answer = input(f"{printable(worded(prompt))} ")
    except EOFError:
        say()
        raise Leave from None
    if not sys.stdin.isatty():
        say(answer[:80])
    if plain(answer) in ("quit", "exit", "q"):
        raise Leave
    return answer.strip()


def numbered(choices: Sequence[Message | str]) -> list[list[tuple[str, str]]]:
    """Labels behind their numbers, in as many columns as fit."""
    labels = list(map(worded, choices))
    digits = len(str(len(labels)))
    width = max(map(cell_len, labels))
    columns = max(1, (console().width + 1) // (width + digits + 5))
    lines: list[list[tuple[str, str]]] = []
    for index, label in enumerate(labels):
        if index % columns == 0:
            lines.append([])
        lines[-1] += [(f"[{index + 1}]".rjust(digits + 2), "bold"), (f" {set_cell_size(label, width)}  ", "")]
    return lines


def index_of(answer: str, choices: int) -> int | None:
    """The choice that a typed number names, counting from 0."""
    numbers = [str(number) for number in range(1, choices + 1)]
    return numbers.index(plain(answer)) if plain(answer) in numbers else None


def pick(question: Message, choices: Mapping[str, Message | str], usual: str | None = None) -> str:
    """The key of a choice, by its number or the first letters of its label or key.

    Enter takes the usual one, or else the first.
    """
    keys = list(choices)
    usual = usual or keys[0]
    say(question, "bold")
    draw(numbered(list(choices.values())))
    while answer := ask(message("terminal.pick.prompt", number=keys.index(usual) + 1)):
        if (index := index_of(answer, len(keys))) is not None:
            return keys[index]
        starting = [
            key
            for key, label in choices.items()
            if any(_letters(name).startswith(_letters(answer)) for name in (key, worded(label)))
        ]
        if len(starting) == 1:
            return starting[0]
        say(message("terminal.pick.again", last=len(keys), quit="quit"))
    return usual


def _letters(text: str) -> str:
    """Without accents, which not every keyboard has."""
    parted = unicodedata.normalize("NFD", plain(text).replace("-", ""))
    return "".join(letter for letter in parted if not unicodedata.combining(letter))


def confirm(question: Message) -> bool:
    """The start of the reader's own word will do, and so will the English one."""
    yes, no = (worded(message(f"terminal.again.{word}")) for word in ("yes", "no"))
    prompt = message("terminal.confirm.prompt", question=question, yes=yes[0], no=no[0].upper())
    while True:
        answer = _letters(ask(prompt))
        for word, agrees in [(no, False), (yes, True), ("no", False), ("yes", True)]:
            if answer in ("", _letters(word)[0], _letters(word)):
                return agrees
        say(message("terminal.confirm.again", yes=yes[0], no=no[0]))
