"""Writing to the terminal. Nothing printed through here is ever read as markup or as an escape code."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from sorrybox.support.text import printable

if TYPE_CHECKING:
    from rich.console import Console

    from sorrybox.games.base import Drawing

# White walls take the terminal's own ink, so that they show on a light background too.
_STYLES = {
    "red": "bold red",
    "blue": "bold dodger_blue1",
    "yellow": "bold gold3",
    "green": "bold green3",
    "white": "bold",
}


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if made.no_color:
        return Console(stderr=stderr, markup=False, emoji=False, highlight=False, color_system=None)
    return made


def say(text: str = "", style: str = "", wrap: bool = True) -> None:
    whole = not (wrap and console().is_terminal)
    console().print(printable(text), style=_STYLES.get(style, style), soft_wrap=whole)


def draw(drawing: "Drawing") -> None:
    from rich.text import Text

    for spans in drawing:
        line = Text.assemble(*((printable(text), _STYLES.get(style, style)) for text, style in spans))
        line.rstrip()
        console().print(line, soft_wrap=True)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    warn(f"sorrybox: {message}")
    raise typer.Exit(2)


@contextmanager
def bad_input_exits() -> Iterator[None]:
    """The package raises ValueError for whatever a user got wrong, and words it for them."""
    try:
        yield
    except ValueError as error:
        fail(str(error))


def announce_compiling() -> None:
    """Say once, on standard error, that kernels are being compiled. It imports Numba."""
    from sorrybox.support.kernels import when_compiling

    when_compiling(lambda: warn("Compiling the engine for this machine. This happens only once..."))
