"""Running a contest to its end, or to whatever stops it, without losing the games played so far."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

import typer

from sorrybox.cli.console import fail, print_json, progress_bar, warn
from sorrybox.cli.match_flags import MatchFlags
from sorrybox.cli.simulate.all_pairs import AllPairs
from sorrybox.cli.simulate.files import CsvFile, DatasetFile, RecordFolder, save_failure
from sorrybox.cli.simulate.one_match import OneMatch
from sorrybox.support.text import counted
from sorrybox.tournaments.match import BotError
from sorrybox.tournaments.simulation import ready_workers
from sorrybox.tournaments.workers import Workers, WorkersError

_INTERRUPTED = 128 + signal.SIGINT

_File: TypeAlias = DatasetFile | RecordFolder | CsvFile


@dataclass
class Tournament:
    contest: OneMatch | AllPairs
    flags: MatchFlags
    _played: int = 0

    def run(self) -> None:
        """Play and report. Raises ValueError for bad input, and exits with a status if stopped early."""
        contest, flags = self.contest, self.flags
        if flags.workers is not None and flags.scheduler is not None:
            fail("--workers is for this machine's cores; with --scheduler, every worker of the cluster plays")
        status, messages, notes = 0, list[str](), dict[str, Any]()
        dataset = DatasetFile(flags.dataset, contest.matches[0]) if flags.dataset else None
        files: list[_File] = [
            *([dataset] if dataset else []),
            *([RecordFolder(flags.records, contest.last_number)] if flags.records else []),
            *([CsvFile(flags.csv)] if flags.csv else []),
        ]
        with _CtrlC() as ctrl_c:
            try:
                try:
                    self._play(files, ctrl_c)
                finally:
                    if dataset:
                        dataset.finish()
            except KeyboardInterrupt:
                status = _INTERRUPTED
                messages = [f"Stopped after {self._played:,} of {counted(contest.games, 'game')}."]
                notes["stopped"] = "interrupted"
            except BotError as error:
                record = save_failure(error.failure, flags.records)
                status, messages = 2, [f"sorrybox: {error}", f"The game up to that decision is in {record}"]
                notes |= {"stopped": str(error), "failed_record": str(record)}
            except (WorkersError, ValueError) as error:
                if isinstance(error, ValueError) and not self._played:
                    raise
                status, messages, notes["stopped"] = 1, [f"sorrybox: {error}"], str(error)
            if flags.as_json:
                print_json(contest.as_data() | notes)
            elif self._played:
                contest.show()
            for message in messages:
                warn(message)
        raise typer.Exit(status)

    def _play(self, files: Sequence[_File], ctrl_c: "_CtrlC") -> None:
        with ctrl_c.heeded(), self._workers() as workers, progress_bar("Playing") as show:
            for match, batch in self.contest.batches(workers):
                with ctrl_c.heeded(False):
                    self.contest.add(match, batch)
                    self._played += len(batch.results)
                    for file in files:
                        file.add(match, batch)
                show(self._played / self.contest.games)

    def _workers(self) -> AbstractContextManager[Workers]:
        cores = min(self.flags.workers or 1, self.contest.games)
        try:
            return ready_workers(self.contest.matches, cores, self.flags.scheduler, warn)
        except ImportError as missing:
            fail(f"--scheduler: {missing}")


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
