"""Where a terminal game is kept. No file that held another game is ever written over."""

import os
import shutil
import time
from pathlib import Path
from typing import TYPE_CHECKING

from sorrybox.cli.console import say
from sorrybox.cli.play.command_lines import resume_command
from sorrybox.records.record import Record, RecordError, read_record
from sorrybox.support.errors import InputError, message_of
from sorrybox.support.files import blaming, read_bytes, unused, warn_about, write_atomically
from sorrybox.support.folders import data_folder
from sorrybox.support.messages import message

if TYPE_CHECKING:
    from sorrybox.cli.play.typed_record import TypedRecord


class SaveFile:
    """The game is written after every action: to the file that was named, or else to one of our own."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._named: Path | None = None
        self._typed: TypedRecord | None = None
        self._guessed: Path | None = None  # a file whose encoding we may have got wrong
        self._failing = False

    def open(self, path: Path) -> Record:
        """Go on in a file, whose comments and spelling are kept."""
        from sorrybox.cli.play.typed_record import TypedRecord  # tomlkit would slow every start.

        with blaming(str(path), RecordError):
            reading = read_record(read_bytes(path))
        warn_about(str(path), reading.warnings)
        self.path = self._named = path
        self._typed, self._guessed = TypedRecord(reading), path if reading.warnings else None
        return reading.record

    def begin(self, record: Record) -> None:
        if self.path is not None:
            return
        try:
            self._move_to_own(record)
        except (OSError, ValueError) as cause:
            _say_failing(own_folder(), cause)
        else:
            say(message("terminal.save.own", command="sorrybox saved"), "dim")

    @property
    def is_current(self) -> bool:
        return self.path is not None and not self._failing

    def move_to(self, path: Path, record: Record) -> None:
        """Save there from now on, first setting aside whatever else is there."""
        try:
            ours = self.path is not None and path.resolve() == self.path.resolve()
            if not ours and path.is_file() and path.stat().st_size:
                say(message("terminal.save.set_aside", file=str(path), kept=str(path.rename(unused(path)))))
            self._write(record, path)
        except OSError as cause:
            raise InputError(
                message("terminal.save.unwritable", file=str(path), cause=_reason(cause))
            ) from cause
        self.path = self._named = path
        self._failing = False

    def next_game(self) -> None:
        """Leave the file as it is, and go on to the next free number."""
        self.path, self._typed, self._failing = None, None, False
        if self._named:
            self.path = unused(self._named)
            say(message("terminal.save.rematch", file=str(self.path)))

    def update(self, record: Record) -> None:
        """A failure is reported once, and play goes on."""
        if self.path is None:
            return
        try:
            self._write(record, self.path)
        except OSError as cause:
            if not self._failing:
                _say_failing(self.path, cause)
            self._failing = True
        else:
            self._failing = False

    def keep(self, record: Record) -> None:
        """Make sure that the game is on disk, in the user's data folder if nowhere else, and say where."""
        self.update(record)
        if not self.is_current:
            try:
                self._move_to_own(record)
            except (OSError, ValueError) as cause:
                say(message("terminal.save.nowhere", cause=message_of(cause)), "red")
                print(self._text(record))
                return
        say(message("terminal.save.saved"))
        say(resume_command(self.path, record.seats), "bold", wrap=False)

    def _move_to_own(self, record: Record) -> None:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        own_folder().mkdir(exist_ok=True)
        # The process's number keeps apart two terminals that start in the same minute.
        path = unused(own_folder() / f"{record.game.name}-{time.strftime('%Y%m%d-%H%M')}-{os.getpid()}.toml")
        self._write(record, path)
        self.path, self._named, self._failing = path, None, False

    def _write(self, record: Record, path: Path) -> None:
        if path == self._guessed:
            kept = shutil.copy(path, unused(path))
            say(message("terminal.save.original", kept=str(kept)))
            self._guessed = None
        write_atomically(path, self._text(record))

    def _text(self, record: Record) -> str:
        return self._typed.dumps(record) if self._typed else record.dumps()


def own_folder() -> Path:
    return data_folder() / "records"


def _say_failing(place: Path, cause: Exception) -> None:
    say(message("terminal.save.failing", file=str(place), cause=_reason(cause), save="save"), "red")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
