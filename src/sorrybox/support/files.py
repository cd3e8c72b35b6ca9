"""Reading files within a limit, and writing them without ever losing one."""

import os
import secrets
import shutil
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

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
    """After a crash at any moment, the file holds all of the old text or all of the new."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(f"{printable(str(path))} is not an ordinary file")
    draft = target.with_name(f".sorrybox-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
