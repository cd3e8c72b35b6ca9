"""Reading files within a limit, and writing them without ever losing one."""

import os
import shutil
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sorrybox.support.errors import InputError, InputWarning, Place, located, message_of
from sorrybox.support.messages import Message, message
from sorrybox.support.text import printable

MAX_BYTES = 4 * 1024 * 1024


@contextmanager
def blaming(source: Place, error: type[InputError] = InputError) -> Iterator[None]:
    """Turn whatever is wrong with a file into `error`, with the file's name in front."""
    place = printable(source) if isinstance(source, str) else source
    try:
        yield
    except OSError as cause:
        raise error(located(place, message("file.unreadable", cause=cause.strerror or str(cause)))) from cause
    except ValueError as cause:
        raise error(located(place, message_of(cause))) from cause


def warn_about(source: str, found: Iterable[Message]) -> None:
    """Pass a reader's warnings on to Python, with the file's name in front."""
    for warning in found:
        warnings.warn(InputWarning(located(printable(source), warning)), stacklevel=3)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Just enough of a file for `read_document` to accept it, or to see that it is too large."""
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8"))


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """After a crash at any moment, the file holds all of the old content or all of the new."""
    target = _ordinary_file(path)
    draft = _draft_of(target)
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_replaceable(path: str | os.PathLike[str]) -> Path:
    """Raise now what `replacing` would raise after a long wait. Gives the folder that it writes in."""
    draft = _draft_of(_ordinary_file(path))
    draft.open("xb").close()
    draft.unlink()
    return draft.parent


def unused(path: Path) -> Path:
    """The first of game.toml, game-2.toml and so on that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _ordinary_file(path: str | os.PathLike[str]) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(f"{printable(str(path))} is not an ordinary file")
    return target


def _draft_of(target: Path) -> Path:
    return target.with_name(f".sorrybox-{os.urandom(4).hex()}.tmp")
