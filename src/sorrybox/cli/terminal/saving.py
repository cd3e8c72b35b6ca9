"""Where a terminal game is kept. No file that held another game is ever written over."""

import shlex
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

from sorrybox.cli.console import say
from sorrybox.records.record import Record
from sorrybox.support.folders import data_folder


class SaveFile:
    """Once it has a path, the game is written there after every action."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._failing = False

    def move_to(self, path: Path, record: Record) -> None:
        """Save there from now on, first setting aside whatever else is there."""
        try:
            ours = self.path is not None and path.resolve() == self.path.resolve()
            if not ours and path.is_file() and path.stat().st_size:
                say(f"{path} was already there; it is kept as {path.rename(unused(path))}.")
            record.save(path)
        except OSError as cause:
            raise ValueError(f"{path}: can't be written: {cause.strerror or cause}") from cause
        self.path = path

    def update(self, record: Record) -> bool:
        """Whether the game is now on disk. A failure is reported once, and play goes on."""
        if self.path is None:
            return False
        try:
            record.save(self.path)
        except OSError as cause:
            if not self._failing:
                say(f"Can't write {self.path}: {cause.strerror or cause}. Try: save ANOTHER-FILE", "red")
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    def keep(self, record: Record) -> None:
        """Make sure that the game is on disk, in the user's data folder if nowhere else, and say where."""
        if not self.update(record):
            folder = data_folder() / "records"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                self.move_to(
                    unused(folder / f"{record.game.name}-{time.strftime('%Y%m%d-%H%M')}.toml"), record
                )
            except (OSError, ValueError) as cause:
                say(f"The game can't be saved ({cause}). Here is its record, to copy into a file:", "red")
                print(record.dumps())
                return
        word = (
            subprocess.list2cmdline([str(self.path)])
            if sys.platform == "win32"
            else shlex.quote(str(self.path))
        )
        say("Saved. To resume:")
        say(f"sorrybox play --resume {word}", "bold", wrap=False)


def unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
