"""The files that a simulation writes on request, and the record of a bot's failure."""

import csv
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from sorrybox.games.colors import NOBODY
from sorrybox.support.files import unused
from sorrybox.support.text import printable
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import Failure, Match


@contextmanager
def _writing(flag: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise ValueError(f"{flag}: {path} can't be written: {cause.strerror or cause}") from cause


class CsvFile:
    """One CSV row a game. An older file is replaced only once there is a result to put in it."""

    def __init__(self, path: Path) -> None:
        self._path, self._begun = path, False
        is_new = not os.path.lexists(path)
        with _writing("--csv", path):
            self._open("a").close()
            if is_new:
                path.unlink()

    def add(self, match: Match, batch: Batch) -> None:
        if not len(batch.results):
            return
        size = len(match.seatings)
        names = [match.names(number) for number in range(size)]
        with _writing("--csv", self._path), self._open("a" if self._begun else "w") as file:
            rows = csv.writer(file, lineterminator="\n")
            if not self._begun:
                seats = [f"seat_{seat}" for seat in range(match.game.players)]
                result = ["winner", "winner_entry", "winner_bot", "capped", "turns", "steps"]
                rows.writerow(["game", *seats, *result, *(["deal", "late"] if match.pair else [])])
            for number, (seat, turns, steps) in enumerate(batch.results.tolist(), batch.first):
                seated, entries = names[number % size], match.seatings[number % size]
                winner = ("", "", "", 1) if seat == NOBODY else (seat, entries[seat], seated[seat], 0)
                paired = (number // size, batch.late.get(number, "")) if match.pair else ()
                rows.writerow([number, *seated, *winner, turns, steps, *paired])
        self._begun = True

    def _open(self, mode: Literal["a", "w"]) -> TextIO:
        return self._path.open(mode, encoding="utf-8", newline="")


class RecordFolder:
    """A folder with one record a game."""

    def __init__(self, folder: Path, last_number: int) -> None:
        self._folder, self._digits = folder, len(str(last_number))
        with _writing("--records", folder):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        if any(folder.glob("game-*.toml")):
            raise ValueError(f"--records: {folder} already holds a run's games; name another folder")

    def add(self, match: Match, batch: Batch) -> None:
        for number, record in enumerate(batch.records, batch.first):
            path = self._folder / f"game-{number:0{self._digits}}.toml"
            with _writing("--records", path):
                path.write_text(record, encoding="utf-8", newline="\n")


class DatasetFile:
    """The examples that the match's `study` makes. An older file is replaced only by a whole new one."""

    def __init__(self, path: Path, match: Match) -> None:
        from sorrybox.envs._dataset import Dataset

        self._path = path
        with _writing("--dataset", path):
            self._dataset = Dataset(path, match.game)

    def add(self, match: Match, batch: Batch) -> None:
        with _writing("--dataset", self._path):
            self._dataset.add(batch.studies)

    def finish(self) -> None:
        with _writing("--dataset", self._path):
            self._dataset.finish()


def save_failure(failure: Failure, folder: Path | None) -> Path:
    """In `folder` or the current one, or failing that a temporary one; never over another file."""

    def write_in(place: Path) -> Path:
        path = unused(place / f"failed-game-{failure.number}.toml")
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(f"# {printable(failure.message)}\n{failure.record}")
        return path

    try:
        return write_in(folder or Path())
    except OSError:
        return write_in(Path(tempfile.mkdtemp(prefix="sorrybox-")))
