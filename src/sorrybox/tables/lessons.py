"""The lessons: exercises on a tiny board. The page has their words and pictures."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from sorrybox.games.base import State
from sorrybox.games.shakin.game import Shakin
from sorrybox.games.ubuild.game import UBuild
from sorrybox.records.steps import Step
from sorrybox.tables.exercise import Exercise, Outcome, shelf

# As in the real maze, red's door into the SORRY! space is on the far side: a1 b1 b2 c2 d2 d3.
_MAZE = {
    "size": 4,
    "sorry": ["b3", "c3"],
    "red": {"home": "a1", "walls": ["a1-b1", "c3-d3"]},
    "blue": {"home": "a4", "walls": ["a1-a2", "a3-a4", "b2-b3", "a3-b3"]},
    "yellow": {"home": "d4", "walls": ["c4-d4", "b3-b4"]},
    "green": {"home": "d1", "walls": ["b1-c1", "c1-d1", "c2-c3", "c3-c4"]},
}
_AT_THE_DOOR = "d3"
# A lesson's last roll comes again this often, so that wandering off is no failure.
_SPARE_ROLLS = 12
# Odds this near to 1 give a child nearly three times an adult's moment to press.
_GENTLE_CLAW = 0.9999


def _arranged(pawns: dict[str, Any], tagged: Sequence[str] = (), white: Sequence[str] = ()) -> State:
    """With no white wall to move, a red die that shows WALL is no distraction."""
    game = UBuild(2, maze=_MAZE | {"white": list(white)}, claw_chance=_GENTLE_CLAW)
    return game.arrange({"pawns": pawns, "tagged": list(tagged)})


def _lesson(start: State, rolls: Sequence[str], is_won: Callable[[State], bool]) -> Exercise:
    def judge(steps: Sequence[Step]) -> Outcome | None:
        return Outcome(solved=True) if is_won(steps[-1].after) else None

    return Exercise(start, (*rolls, *[rolls[-1]] * _SPARE_ROLLS), judge, by_skill=True, guided=True)


def _has_tagged(state: State) -> bool:
    return "red" in state.view()["tagged"]


def _has_won(state: State) -> bool:
    return state.winner == 0


def _large_pawn(state: State, color: str) -> str:
    return str(state.view()["pawns"][color]["large"])


def _leave() -> Exercise:
    return _lesson(
        _arranged({}),
        ["roll 2 wall", "roll 3 wall"],
        lambda state: _large_pawn(state, "red") == _AT_THE_DOOR or _has_tagged(state),
    )


def _tag() -> Exercise:
    return _lesson(_arranged({"red": {"large": "b2"}}), ["roll 1 wall", "roll 3 wall"], _has_tagged)


def _home() -> Exercise:
    start = _arranged({"red": {"large": "d2", "small1": "c2", "small2": "b1"}}, tagged=["red"])
    return _lesson(start, ["roll 4 wall"], _has_won)


def _wall() -> Exercise:
    return _lesson(_arranged({"red": {"large": "b2"}}, white=["d2-d3"]), ["roll 4 wall"], _has_tagged)


def _claw() -> Exercise:
    pawns = {"red": {"large": "b2"}, "yellow": {"large": "c4", "small1": "home", "small2": "home"}}
    start = _arranged(pawns, tagged=["yellow"])
    return _lesson(start, ["roll 1 claw"], lambda state: _large_pawn(state, "yellow") == "sorry")


def _shakin() -> Exercise:
    start = Shakin(3).arrange({"start": {"blue": 3, "yellow": 1}, "home": {"blue": 1, "yellow": 3}})
    return _lesson(start, ["roll RRY. blank", "roll R sorry", "roll R blank"], _has_won)


LESSONS = {"leave": _leave, "tag": _tag, "home": _home, "wall": _wall, "claw": _claw, "shakin": _shakin}


@shelf("lesson")
def lesson(name: str) -> Exercise | None:
    return _built(name) if name in LESSONS else None


@cache
def _built(name: str) -> Exercise:
    return LESSONS[name]()
