"""The shipped puzzles: the list for the map, one's words, and each as an exercise."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from sorrybox.coach import tricks
from sorrybox.puzzles.judging import goal_of, verdict
from sorrybox.puzzles.puzzle import shipped
from sorrybox.records.steps import Step
from sorrybox.support.messages import Message, message
from sorrybox.tables.errors import NotFoundError
from sorrybox.tables.exercise import Exercise, Outcome, shelf
from sorrybox.tables.requests import Nothing, Word
from sorrybox.tables.service import Caller, Service, use_case


class ListedPuzzle(TypedDict):
    id: str
    grade: int


class PuzzleList(TypedDict):
    puzzles: list[ListedPuzzle]


class NamedPuzzle(TypedDict):
    puzzle: Word


class KnownRoll(TypedDict):
    blue: int
    red: str


class PuzzleWords(TypedDict):
    goal: Message
    rolls: list[KnownRoll]  # those still to come
    trick: Message
    nudge: Message
    lesson: Message


@use_case()
async def puzzles(service: Service, caller: Caller, request: Nothing) -> PuzzleList:
    return {"puzzles": [{"id": each.id, "grade": each.grade} for each in shipped().values()]}


@use_case(abandonable=True)
async def puzzle(service: Service, caller: Caller, request: NamedPuzzle) -> PuzzleWords:
    if not (found := shipped().get(request["puzzle"])):
        raise NotFoundError(message("puzzle.unknown"))
    return {
        "goal": await service.workers.run("quick", lambda: goal_of(found)),
        "rolls": [{"blue": int(blue), "red": red} for _, blue, red in map(str.split, found.rolls)],
        "trick": tricks.name_of(found.idea),
        "nudge": tricks.nudge_for(found.idea),
        "lesson": tricks.lesson_of(found.idea),
    }


@shelf("puzzle")
def as_exercise(name: str) -> Exercise | None:
    if not (found := shipped().get(name)):
        return None

    def judge(steps: Sequence[Step]) -> Outcome | None:
        judged = verdict(found, steps[-1].after, sum(step.action == "end" for step in steps))
        return judged and Outcome(*judged)

    return Exercise(found.start, tuple(found.rolls), judge, tuple(found.choices()), rolled=True)
