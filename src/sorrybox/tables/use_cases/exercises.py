"""Playing an exercise. Each call brings all the solver's actions so far."""

from collections.abc import Callable
from typing import Annotated, TypeVar, cast

from annotated_types import MaxLen
from typing_extensions import TypedDict

from sorrybox.games.views import Color, GameName, Options, View
from sorrybox.support.messages import Message
from sorrybox.tables.answers import Verdict, Watched
from sorrybox.tables.exercise import Attempt, exercise_named
from sorrybox.tables.requests import Word
from sorrybox.tables.seating import HOST, USUAL_SETTINGS, Seat
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.showing import choices_in, event_of, seat_now, verdict_on

Answer = TypeVar("Answer")


class NamedExercise(TypedDict):
    exercise: Word


class InExercise(NamedExercise):
    actions: Annotated[list[Word], MaxLen(200)]


class WhyInExercise(InExercise):
    action: Word


class ExerciseOutcome(TypedDict):
    solved: bool
    words: Message | None


class ExerciseNow(TypedDict):
    """An attempt, shaped as a table with all its events. Versions are for the page to count."""

    table: Watched
    outcome: ExerciseOutcome | None
    guided: bool


@use_case(abandonable=True)
async def exercise(service: Service, caller: Caller, request: InExercise) -> ExerciseNow:
    return await about_attempt(service, request, _shown)


@use_case(abandonable=True)
async def exercise_why(service: Service, caller: Caller, request: WhyInExercise) -> Verdict:
    def verdict(attempt: Attempt) -> Verdict:
        return verdict_on(attempt.live, request["action"], by_skill=attempt.exercise.by_skill)

    return await about_attempt(service, request, verdict)


@use_case(abandonable=True)
async def exercise_answer(service: Service, caller: Caller, request: NamedExercise) -> ExerciseNow:
    """The exercise played from the start, with a right answer."""
    return await service.workers.run(
        "quick", lambda: _shown(Attempt.answered(exercise_named(request["exercise"])))
    )


async def about_attempt(service: Service, request: InExercise, ask: Callable[[Attempt], Answer]) -> Answer:
    return await service.workers.run(
        "quick", lambda: ask(Attempt.after(exercise_named(request["exercise"]), request["actions"]))
    )


def _shown(attempt: Attempt) -> ExerciseNow:
    live, outcome, solver, by_skill = attempt.live, attempt.outcome, attempt.solver, attempt.exercise.by_skill
    game, state = live.game, live.state
    seats = [
        Seat(cast(Color, color), holder=HOST if number == solver else None)
        for number, color in enumerate(game.colors)
    ]
    choices = None if outcome else choices_in(live, by_skill=by_skill)
    if choices and not attempt.exercise.guided:
        choices.pop("gifts", None)  # Seeing that a Claw would only help is the solver's job.
    table: Watched = {
        "id": "",
        "game": cast(GameName, game.name),
        "version": 0,
        "revision": 0,
        "status": "over" if outcome else "playing",
        "player": None if outcome else state.player,
        "winner": state.winner,
        "turn": live.turn,
        "steps": len(live.steps),
        "options": cast(Options, game.options()),
        "settings": {**USUAL_SETTINGS, "claw": "skill" if by_skill else "chance"},
        "seats": [
            seat_now(seat, colors, present=True) | {"kind": "human"}
            for seat, colors in zip(seats, game.sets, strict=True)
        ],
        "watchers": 0,
        "can_undo": live.can_undo and not outcome,
        "dice": {"commitment": None, "seed": None},
        "rematch": None,
        "view": cast(View, state.view()),
        "me": {"holder": HOST, "host": True, "member": True, "seats": [solver], "may": [[] for _ in seats]},
        "choices": choices,
        "events": [event_of(step, index, 0) for index, step in enumerate(live.steps)],
    }
    return {
        "table": table,
        "outcome": ExerciseOutcome(solved=outcome.solved, words=outcome.words) if outcome else None,
        "guided": attempt.exercise.guided,
    }
