"""The process that plays the workshop's games: a line of JSON in, a slice of one job, a line of JSON out.

A job advances only while someone asks about it, so dropping a request is all it takes to cancel one. Jobs are
seeded, so one that was forgotten starts again and ends the same.
"""

import json
import os
import sys
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sorrybox.games.ubuild.game import UBuild
from sorrybox.support.jobs import Job
from sorrybox.workshop.balance import mend
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.new_maze import new_maze

SLICE_SECONDS = 0.15
_REMEMBERED = 256
_SEED = 0
_NICENESS = 10


class Task:
    """A job under way, and how to describe it."""

    def __init__(self, job: Job[Any], final: Callable[[Any], Any], so_far: Callable[[], Any]) -> None:
        self._job, self._final, self._so_far = job, final, so_far
        self._answer: dict[str, Any] | None = None

    def advance(self, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        while self._answer is None:
            try:
                progress = next(self._job)
            except StopIteration as end:
                self._answer = {"done": True, "progress": 1, "result": self._final(end.value)}
            else:
                if time.monotonic() >= deadline:
                    return {"done": False, "progress": progress, "result": self._so_far()}
        return self._answer


def _measure(options: dict[str, Any]) -> Task:
    survey = Meter(UBuild(**options), _SEED)
    return Task(survey.measure(), report, lambda: report(survey))


def _mend(options: dict[str, Any]) -> Task:
    return Task(mend(UBuild(**options), _SEED), lambda mending: mending.to_data(), lambda: None)


def _surprise(size: int, seed: int) -> Task:
    return Task(new_maze(size, seed), lambda maze: maze.to_data(), lambda: None)


_STARTERS: dict[str, Callable[..., Task]] = {"measure": _measure, "mend": _mend, "surprise": _surprise}


def main() -> None:
    """Answer until standard input closes, which it does however the server ends."""
    tasks: OrderedDict[str, Task] = OrderedDict()
    for asked, line in enumerate(sys.stdin):
        if line not in tasks:
            kind, *arguments = json.loads(line)
            tasks[line] = _STARTERS[kind](*arguments)
        tasks.move_to_end(line)
        if len(tasks) > _REMEMBERED:
            tasks.popitem(last=False)
        answer = tasks[line].advance(SLICE_SECONDS)
        # Only now, or on a busy machine starting up and compiling would take ten times as long.
        if not asked and hasattr(os, "nice"):
            os.nice(_NICENESS)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main()
    os._exit(0)  # or Python would complain of output that it can't flush
