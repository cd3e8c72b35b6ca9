"""A beginner's cues, at a table or in a lesson. Only a page that shows them asks."""

from functools import partial

from sorrybox.support.messages import message
from sorrybox.tables import lessons  # noqa: F401  Importing them puts them on their shelf.
from sorrybox.tables.cues import Cues, cues_for
from sorrybox.tables.errors import ConflictError, ForbiddenError, StaleError
from sorrybox.tables.exercise import Attempt
from sorrybox.tables.requests import AtVersion
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.use_cases.exercises import InExercise, about_attempt


@use_case(abandonable=True)
async def cues(service: Service, caller: Caller, request: AtVersion) -> Cues:
    table = await service.table(request["table"])
    if request["version"] != table.version:
        raise StaleError(message("refused.stale"))
    if table.live.state.is_over:
        raise ConflictError(message("refused.nothing_to_choose"))
    state, seating = table.live.state, table.seating
    # Whom to block, Claw or rob is a hint, and among people the table decides who gets those.
    people = sum(seat.kind != "bot" for seat in seating.seats)
    against_rivals = people < 2 or seating.has_hints(state.player)
    return await service.workers.run("quick", partial(cues_for, state, against_rivals=against_rivals))


@use_case(abandonable=True)
async def exercise_cues(service: Service, caller: Caller, request: InExercise) -> Cues:
    def of_attempt(attempt: Attempt) -> Cues:
        if not attempt.exercise.guided:
            raise ForbiddenError(message("refused.hints_off"))
        if attempt.outcome:
            raise ConflictError(message("refused.nothing_to_choose"))
        return cues_for(attempt.live.state)

    return await about_attempt(service, request, of_attempt)
