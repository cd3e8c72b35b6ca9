"""Where a terminal game is kept. No file that held another game is ever written over."""

import shlex
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

from sorrybox.cli.console import say
from sorrybox.records.record import Record
from sorrybox.support.errors import InputError, message_of
from sorrybox.support.folders import data_folder
from sorrybox.support.messages import message


class SaveFile:
    """Once it has a path, the game is written there after every action."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = self._named = path
        self._failing = False

    @property
    def is_current(self) -> bool:
        return self.path is not None and not self._failing

    def move_to(self, path: Path, record: Record) -> None:
        """Save there from now on, first setting aside whatever else is there."""
        try:
            ours = self.path is not None and path.resolve() == self.path.resolve()
            if not ours and path.is_file() and path.stat().st_size:
                say(message("terminal.save.set_aside", file=str(path), kept=str(path.rename(unused(path)))))
            record.save(path)
        except OSError as cause:
            raise InputError(
                message("terminal.save.unwritable", file=str(path), cause=_reason(cause))
            ) from cause
        self.path = self._named = path
        self._failing = False

    def next_game(self) -> None:
        """Leave the file as it is, and go on to the next free number."""
        if self._named:
            self.path, self._failing = unused(self._named), False
            say(message("terminal.save.rematch", file=str(self.path)))

    def update(self, record: Record) -> None:
        """A failure is reported once, and play goes on."""
        if self.path is None:
            return
        try:
            record.save(self.path)
        except OSError as cause:
            if not self._failing:
                say(
                    message("terminal.save.failing", file=str(self.path), cause=_reason(cause), save="save"),
                    "red",
                )
            self._failing = True
        else:
            self._failing = False

    def keep(self, record: Record) -> None:
        """Make sure that the game is on disk, in the user's data folder if nowhere else, and say where."""
        self.update(record)
        if not self.is_current:
            folder = data_folder() / "records"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                self.move_to(
                    unused(folder / f"{record.game.name}-{time.strftime('%Y%m%d-%H%M')}.toml"), record
                )
            except (OSError, ValueError) as cause:
                say(message("terminal.save.nowhere", cause=message_of(cause)), "red")
                print(record.dumps())
                return
        say(message("terminal.save.saved"))
        say(self.command("play --resume"), "bold", wrap=False)

    def command(self, words: str) -> str:
        """A command on this file, quoted for the user's shell."""
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        return f"sorrybox {words} {join([str(self.path)])}"


def _reason(error: OSError) -> str:
    return error.strerror or str(error)


def unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
