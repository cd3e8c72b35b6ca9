"""Asking the person at the keyboard."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from sorrybox.cli.console import console, draw, say
from sorrybox.support.text import plain, printable

if sys.stdin and sys.stdin.isatty():
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it gives `input` line editing and history)


class Leave(Exception):
    """The player typed `quit`, or the input has ended."""


def ask(prompt: str) -> str:
    try:
        answer = input(printable(prompt))
    except EOFError:
        say()
        raise Leave from None
    if not sys.stdin.isatty():
        say(answer[:80])
    if plain(answer) in ("quit", "exit", "q"):
        raise Leave
    return answer.strip()


def numbered(labels: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Labels behind their numbers, in as many columns as fit."""
    digits = len(str(len(labels)))
    width = max(map(len, labels))
    columns = max(1, (console().width + 1) // (width + digits + 5))
    lines: list[list[tuple[str, str]]] = []
    for index, label in enumerate(labels):
        if index % columns == 0:
            lines.append([])
        lines[-1] += [(f"[{index + 1}]".rjust(digits + 2), "bold"), (f" {label:{width}}  ", "")]
    return lines


def index_of(answer: str, choices: int) -> int | None:
    """The choice that a typed number names, counting from 0."""
    numbers = [str(number) for number in range(1, choices + 1)]
    return numbers.index(plain(answer)) if plain(answer) in numbers else None


def pick(question: str, labels: Sequence[str], usual: int = 0) -> int:
    """One of `labels`, by its number or its first letters. Enter takes the usual one."""
    say(question, "bold")
    draw(numbered(labels))
    while answer := plain(ask(f"Enter for {usual + 1}> ")):
        if (index := index_of(answer, len(labels))) is not None:
            return index
        words = answer.replace("-", "")
        starting = [i for i, label in enumerate(labels) if plain(label).replace("-", "").startswith(words)]
        if len(starting) == 1:
            return starting[0]
        say(f"Type a number from 1 to {len(labels)}, or quit.")
    return usual


def confirm(question: str) -> bool:
    while (answer := plain(ask(f"{question} [y/N] "))) not in ("", "n", "no", "y", "yes"):
        say("Type y or n.")
    return answer.startswith("y")
