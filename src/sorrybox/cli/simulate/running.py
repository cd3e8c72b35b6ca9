"""Running a simulation to its end, or to whatever stops it, without losing the games played so far."""

import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer
from rich.progress import Progress

from sorrybox.bots import NAMES
from sorrybox.cli.console import console, fail, print_json, warn
from sorrybox.cli.simulate import report
from sorrybox.cli.simulate.files import CsvFile, RecordFolder, save_failure
from sorrybox.support.checks import choice
from sorrybox.support.text import counted
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import BotError, Match
from sorrybox.tournaments.own_bots import OwnBot
from sorrybox.tournaments.simulation import Tally, simulate
from sorrybox.tournaments.workers import Workers, WorkersError, local_workers

_INTERRUPTED = 128 + signal.SIGINT


def read_entry(written: str) -> str:
    if ":" not in written:
        return choice(written, "--seats", NAMES)
    # An installed command doesn't look in the current folder. Last, so that no file there hides a library.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        OwnBot(written).load()
    except ValueError as cause:
        raise ValueError(f"--seats: {cause}") from cause
    return OwnBot(written)


@dataclass(frozen=True)
class Tournament:
    match: Match
    games: int
    workers: int
    scheduler: str | None
    csv: Path | None
    records: Path | None

    def run(self, as_json: bool) -> None:
        """Play and report. Raises ValueError for bad input, and exits with a status if stopped early."""
        tally, notes = Tally(wins=[0] * len(self.match.entries)), dict[str, Any]()
        status, messages = 0, list[str]()
        files: list[RecordFolder | CsvFile] = [
            *([RecordFolder(self.records, self.games)] if self.records else []),
            *([CsvFile(self.csv, self.match)] if self.csv else []),
        ]
        with _CtrlC() as ctrl_c:
            try:
                self._play(tally, files, ctrl_c)
            except KeyboardInterrupt:
                status, messages = (
                    _INTERRUPTED,
                    [f"Stopped after {tally.games:,} of {counted(self.games, 'game')}."],
                )
                notes["stopped"] = "interrupted"
            except BotError as error:
                record = save_failure(error.failure, self.records)
                status, messages = 2, [f"sorrybox: {error}", f"The game up to that decision is in {record}"]
                notes |= {"stopped": str(error), "failed_record": str(record)}
            except (WorkersError, ValueError) as error:
                if isinstance(error, ValueError) and not tally.games:
                    raise
                status, messages, notes["stopped"] = 1, [f"sorrybox: {error}"], str(error)
            if as_json:
                print_json(report.as_data(self.match, tally) | notes)
            elif tally.games:
                report.show(self.match, tally)
            for message in messages:
                warn(message)
        raise typer.Exit(status)

    def _play(self, tally: Tally, files: Sequence[RecordFolder | CsvFile], ctrl_c: "_CtrlC") -> None:
        errors = console(stderr=True)
        bar = Progress(console=errors, transient=True, disable=not errors.is_terminal)
        task = bar.add_task("Playing", total=self.games)

        @contextmanager
        def counting(batch: Batch) -> Iterator[None]:
            with ctrl_c.heeded(False):
                yield
                for file in files:
                    file.add(batch)
            bar.update(task, completed=tally.games)

        with ctrl_c.heeded(), self._workers() as workers, bar:
            bar.reset(task)
            simulate(self.match, self.games, workers, tally, counting)

    def _workers(self) -> AbstractContextManager[Workers]:
        if self.scheduler is None:
            return local_workers(self.match, min(self.workers, self.games), bool(self.records))
        try:
            from sorrybox.tournaments.cluster import cluster_workers
        except ImportError as missing:
            fail(f"--scheduler: {missing}")
        return cluster_workers(self.match, self.scheduler, bool(self.records), warn)


class _CtrlC:
    """Ctrl-C interrupts only where it is heeded, so that the totals and the files always agree."""

    def __init__(self) -> None:
        self._pressed = self._heeded = False

    def __enter__(self) -> "_CtrlC":
        # Only the main thread has signals.
        self._is_main = threading.current_thread() is threading.main_thread()
        if self._is_main:
            self._handler = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *raised: object) -> None:
        if self._is_main:
            signal.signal(signal.SIGINT, self._handler)

    @contextmanager
    def heeded(self, heed: bool = True) -> Iterator[None]:
        before, self._heeded = self._heeded, heed
        try:
            yield
        finally:
            self._heeded = before
        # Remembering the press also covers a bot, or a compiler's callback, that swallowed the exception.
        if self._pressed and self._heeded:
            raise KeyboardInterrupt

    def _press(self, number: int, frame: object) -> None:
        self._pressed = True
        if self._heeded:
            raise KeyboardInterrupt
