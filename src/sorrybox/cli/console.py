"""Writing to the terminal. Nothing printed through here is ever read as markup or as an escape code."""

import json
import locale
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from sorrybox.support.catalogue import ENGLISH, Catalogue, catalogue, languages
from sorrybox.support.errors import InputWarning, message_of
from sorrybox.support.messages import Message, message
from sorrybox.support.text import printable

if TYPE_CHECKING:
    from rich.console import Console

    from sorrybox.render.spans import Drawing

# White walls take the terminal's own ink, so that they show on a light background too.
_STYLES = {
    "red": "bold red",
    "blue": "bold dodger_blue1",
    "yellow": "bold gold3",
    "green": "bold green3",
    "white": "bold",
}
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if made.no_color:
        return Console(stderr=stderr, markup=False, emoji=False, highlight=False, color_system=None)
    return made


def words() -> Catalogue:
    """The reader's: the first language that the environment asks for and that we have."""
    preferred, *settings = (os.environ.get(name, "") for name in _LANGUAGE_VARIABLES)
    # As in POSIX, the first that is set hides the rest, so that LC_ALL=C gives a script English.
    return _first_known(f"{preferred}:{next(filter(None, settings), '') or _windows_language()}")


def _windows_language() -> str:
    """Windows sets none of the variables."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@cache
def _first_known(locales: str) -> Catalogue:
    known = {language.replace("-", "_").lower(): language for language in languages()}
    for each in locales.split(":"):
        # As in pt_BR.UTF-8, which pt will do for.
        code = each.partition(".")[0].partition("@")[0].replace("-", "_").lower()
        if language := known.get(code) or known.get(code.partition("_")[0]):
            return catalogue(language)
    return catalogue(ENGLISH)


def worded(text: Message | str, names: Sequence[str] = ()) -> str:
    return text if isinstance(text, str) else words().say(text, names)


def say(text: Message | str = "", style: str = "", wrap: bool = True, *, names: Sequence[str] = ()) -> None:
    whole = not (wrap and console().is_terminal)
    console().print(printable(worded(text, names)), style=_STYLES.get(style, style), soft_wrap=whole)


def draw(drawing: "Drawing") -> None:
    from rich.text import Text

    for spans in drawing:
        line = Text.assemble(*((printable(text), _STYLES.get(style, style)) for text, style in spans))
        line.rstrip()
        console().print(line, soft_wrap=True)


@contextmanager
def progress_bar(doing: Message | str) -> Iterator[Callable[[float], None]]:
    """On standard error, if that is a terminal. What it gives takes the share of the work that is done."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(worded(doing), total=1)
        yield lambda done: bar.update(task, completed=done)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def warn(text: Message | str) -> None:
    print(printable(worded(text)), file=sys.stderr, flush=True)


def fail(cause: Message | str) -> NoReturn:
    warn(f"sorrybox: {worded(cause)}")
    raise typer.Exit(2)


@contextmanager
def bad_input_exits() -> Iterator[None]:
    """The package raises ValueError for whatever a user got wrong, and words it for them.

    Its warnings about what they gave it go to standard error.
    """
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, *where: Any, **how: Any) -> None:
        if isinstance(message, InputWarning):
            warn(f"sorrybox: {worded(message.message)}")
        else:
            show_as_usual(message, *where, **how)

    try:
        with warnings.catch_warnings(action="always", category=InputWarning):
            warnings.showwarning = show
            yield
    except ValueError as error:
        fail(message_of(error))


def announce_compiling() -> None:
    """Say once, on standard error, that kernels are being compiled. It imports Numba."""
    from sorrybox.support.kernels import when_compiling

    when_compiling(lambda: warn(message("terminal.compiling")))
