"""What each player rolled, beside what fair dice would have given on average."""

from collections import Counter, defaultdict
from typing import Any

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.shakin.notation import LETTERS
from sorrybox.tables.history import History

Face = tuple[str, str]  # A die, and one of its faces.

_REGULAR = {letter: ("regular", face) for letter, face in zip(LETTERS, (*COLORS, "blank"), strict=True)}


def roll_counts(history: History) -> list[dict[str, Any]]:
    """For each seat and die: how often it was thrown, and each face's count and expected count."""
    seen: list[Counter[Face]] = [Counter() for _ in range(history.game.players)]
    expected: list[dict[Face, float]] = [defaultdict(float) for _ in seen]
    # The odds depend only on which dice are thrown, and a Shakin' roll has thousands of outcomes.
    odds: dict[tuple[str, ...], dict[Face, float]] = {}
    for step in history.steps:
        seat = step.before.player
        if seat is None or not step.before.is_chance:
            continue
        faces = _faces(step.action)
        dice = tuple(die for die, _ in faces)
        if dice not in odds:
            odds[dice] = _mean_faces(step.before)
        seen[seat].update(faces)
        for face, mean in odds[dice].items():
            expected[seat][face] += mean
    return [{"dice": _by_die(*tallies)} for tallies in zip(seen, expected, strict=True)]


def _faces(outcome: str) -> list[Face]:
    match outcome.split():
        case ["roll", pips, red] if pips.isdigit():
            return [("blue", pips), ("red", red)]
        case ["roll", *regular, blue]:
            return [*map(_REGULAR.__getitem__, "".join(regular)), ("blue", blue)]
        case _:
            return [("claw", str(outcome))]


def _mean_faces(state: State) -> dict[Face, float]:
    means: dict[Face, float] = defaultdict(float)
    for outcome, chance in state.chance_outcomes().items():
        for face in _faces(outcome):
            means[face] += chance
    return means


def _by_die(seen: Counter[Face], expected: dict[Face, float]) -> list[dict[str, Any]]:
    dice: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for (die, face), mean in expected.items():
        dice[die].append({"face": face, "count": seen[die, face], "expected": round(mean, 3)})
    return [
        {"die": die, "throws": sum(face["count"] for face in faces), "faces": faces}
        for die, faces in dice.items()
    ]
