"""A puzzle, and the file of shipped ones."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from sorrybox.games.base import State

FORMAT = 1
FILE = Path(__file__).with_name("puzzles.json")
GRADES = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    """docs/puzzles.md explains the kinds and their goals."""

    id: str
    kind: str
    grade: int
    difficulty: float
    idea: str  # the trick that it turns on
    position: str  # a code
    goal: dict[str, Any]
    solution: list[str]  # with every roll, grip and rival's turn on the way

    @cached_property
    def start(self) -> State:
        return State.from_code(self.position)

    @property
    def rolls(self) -> list[str]:
        """The solver's rolls after the one in `position`."""
        return list(self.goal.get("rolls", ()))

    def choices(self) -> Iterator[str]:
        """The solver's own part of the solution."""
        state = start = self.start
        for action in self.solution:
            if state.player == start.player and not state.is_chance:
                yield action
            state = state.apply(action)


@cache
def shipped() -> dict[str, Puzzle]:
    """By id, in the order of the map."""
    return {puzzle.id: puzzle for puzzle in read(FILE.read_text("utf-8"))}


def read(text: str) -> list[Puzzle]:
    return [Puzzle(**entry) for entry in json.loads(text)["puzzles"]]


def write(puzzles: Iterable[Puzzle], **origin: int) -> str:
    """One puzzle a line, so that a change can be read."""
    heading = json.dumps({"format": FORMAT, **origin}).removesuffix("}")
    entries = ",\n".join(json.dumps(asdict(puzzle)) for puzzle in puzzles)
    return f'{heading}, "puzzles": [\n{entries}\n]}}\n'
