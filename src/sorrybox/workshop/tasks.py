"""The workshop's long jobs, each advanced a slice at a time by whoever asks about it.

Nobody need cancel one: it stops when the asking does. Jobs are seeded, so one that was forgotten starts again
and ends the same.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.support.jobs import Job
from sorrybox.workshop.answers import Balancing, Building, Measuring
from sorrybox.workshop.balance import Balanced, balance
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.new_maze import new_maze, new_name

SLICE_SECONDS = 0.15
_REMEMBERED = 256
_SEED = 0


@dataclass
class _Task:
    """A job under way, and how to describe its result and its work so far."""

    job: Job[Any]
    final: Callable[[Any], object]
    so_far: Callable[[], object] = lambda: None
    progress: float = 0
    result: object = None

    def step(self) -> None:
        if self.result is None:
            try:
                self.progress = next(self.job)
            except StopIteration as end:
                self.progress, self.result = 1, self.final(end.value)

    def answer(self) -> dict[str, Any]:
        done = self.result is not None
        return {"done": done, "progress": self.progress, "result": self.result if done else self.so_far()}


class Tasks:
    """Step its jobs on one thread. Any number may share a task, and each may be dropped at any pause."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, _Task] = {}  # the last one asked about comes last

    def measure(self, game: UBuild) -> Job[Measuring]:
        def start() -> _Task:
            meter = Meter(game, _SEED)
            return _Task(meter.measure(), report, lambda: report(meter))

        return self._advance(("measure", game), start)

    def balance(self, game: UBuild) -> Job[Balancing]:
        """Equal games share the answer whatever their mazes are called, so its maze has no name."""
        unnamed = game.in_maze(Maze(game.maze.plan))
        return self._advance(("balance", game), lambda: _Task(balance(unnamed, _SEED), Balanced.to_data))

    def new_maze(self, size: int, seed: int) -> Job[Building]:
        state: Building = yield from self._advance(
            ("new maze", size, seed), lambda: _Task(new_maze(size, seed), Maze.to_data)
        )
        return {**state, "name": new_name(size, seed)}

    def _advance(self, key: Hashable, start: Callable[[], _Task]) -> Job[Any]:
        deadline = time.monotonic() + SLICE_SECONDS
        while True:
            # It is out of the memory while it runs, so one that raises is forgotten.
            task = self._tasks.pop(key, None) or start()
            task.step()
            self._tasks[key] = task
            if len(self._tasks) > _REMEMBERED:
                del self._tasks[next(iter(self._tasks))]
            if task.result is not None or time.monotonic() >= deadline:
                return task.answer()
            yield task.progress
