"""A line of play in words. Pawns bear no numbers, so one is known by its size and by where it stands."""

from collections.abc import Sequence
from functools import reduce
from typing import cast

from sorrybox.games.base import Action, Game, State, after
from sorrybox.games.log import paragraph
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.log import toward
from sorrybox.games.views import Details, Move
from sorrybox.support.messages import Message, message


def line_details(state: State, line: Sequence[Action]) -> list[Details]:
    told = []
    for action in line:
        told.append(cast(Details, state.details(action)))
        state = state.apply(action)
    return told


def owner_of(game: Game, color: str) -> Message:
    """Whose pawn it is. Where a player has two colours, the colour says more than the name."""
    if len(game.sets[0]) > 1:
        return message("name.person", color=color)
    return message("owner.seat", seat=game.colors.index(color))


def moves_follow(end: State) -> bool:
    """Whether a line stops at a Claw attempt after which a pawn can still move."""
    grips = map(end.apply, end.chance_outcomes()) if end.phase == Phase.GRIP else ()
    return any(grip.choices()["moves"] for grip in grips)


def instructions(state: State, line: Sequence[Action], *, drawn: bool = False) -> Message:
    """What to do. Beside a drawing it counts steps, as the lit spaces do."""
    game, actions = state.game, line_details(state, line)
    sentences, last = list[Message](), actions[-1]
    if len(game.sets[0]) > 1 and (moves := [each for each in actions if each["kind"] == "move"]):
        sentences.append(message("do.color", color=moves[0]["color"]))
    if steps := _steps(actions, drawn):
        sentences.append(message("do.move", steps=steps))
    if last["kind"] == "claw":
        key = "do.then_claw" if steps else "do.claw_first" if moves_follow(after(state, line)) else "do.claw"
        sentences.append(message(key, owner=owner_of(game, last["color"]), to=toward(last["to"])))
    elif last["kind"] == "take":
        sentences.append(message("do.take", victim=game.colors.index(last["color"])))
    return paragraph(*sentences) if sentences else message("do.end")


def story(state: State, line: Sequence[Action]) -> Message:
    """What a player did. Ending the turn goes without saying, unless that was all."""
    actions, sentences = line_details(state, line), list[Message]()
    if steps := _steps(actions, drawn=False):
        sentences.append(message("moment.moves", seat=actions[0]["seat"], steps=steps))
    if not steps or actions[-1]["kind"] == "claw":
        before = after(state, line[:-1])
        sentences.append(before.told(before.details(line[-1]), before.apply(line[-1])))
    return paragraph(*sentences)


def _steps(actions: Sequence[Details], drawn: bool) -> Message | None:
    """The pawns and the wall that move, as the object of a verb: "the wall, then the large pawn Home"."""
    steps = list[Message]()
    for number, each in enumerate(actions):
        if each["kind"] == "wall":
            named = message("step.wall_at", source=each["from"], target=each["to"])
            steps.append(message("step.wall") if drawn else named)
        elif each["kind"] == "move":
            earlier = [other["pawn"] for other in actions[:number] if other["kind"] == "move"]
            steps.append(_move(each, earlier, drawn))
    return reduce(lambda a, b: message("step.then", earlier=a, later=b), steps) if steps else None


def _move(move: Move, earlier: list[str], drawn: bool) -> Message:
    counted = drawn and move["to"] not in ("home", "sorry")
    to = message("step.count", count=move["cost"]) if counted else toward(move["to"])
    if move["pawn"] == "large":
        return message("step.same" if earlier[-1:] == ["large"] else "step.large", to=to)
    if any(pawn != "large" for pawn in earlier):
        return message("step.second_small", to=to)
    if drawn:
        return message("step.small", to=to)
    if move["from"] == "sorry":
        return message("step.small_from_sorry", to=to)
    return message("step.small_at", square=move["from"], to=to)
