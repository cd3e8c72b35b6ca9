"""What each player rolled, beside what fair dice would have given on average."""

from collections import Counter, defaultdict
from typing import Any

from sorrybox.games.base import State
from sorrybox.tables.answers import DieCounts, FaceCount
from sorrybox.tables.live_game import LiveGame

Face = tuple[Any, str]  # A die, and one of its faces.


def roll_counts(live: LiveGame) -> list[list[DieCounts]]:
    """For each seat and die: how often it was thrown, and each face's count and expected count."""
    seen: list[Counter[Face]] = [Counter() for _ in range(live.game.players)]
    expected: list[dict[Face, float]] = [defaultdict(float) for _ in seen]
    # The odds depend only on which dice are thrown, and a Shakin' roll has thousands of outcomes.
    odds: dict[tuple[str, ...], dict[Face, float]] = {}
    for step in live.steps:
        seat = step.before.player
        if seat is None or not step.before.is_chance:
            continue
        faces = step.before.faces(step.action)
        dice = tuple(die for die, _ in faces)
        if dice not in odds:
            odds[dice] = _mean_faces(step.before)
        seen[seat].update(faces)
        for face, mean in odds[dice].items():
            expected[seat][face] += mean
    return [_by_die(*tallies) for tallies in zip(seen, expected, strict=True)]


def _mean_faces(state: State) -> dict[Face, float]:
    means: dict[Face, float] = defaultdict(float)
    for outcome, chance in state.chance_outcomes().items():
        for face in state.faces(outcome):
            means[face] += chance
    return means


def _by_die(seen: Counter[Face], expected: dict[Face, float]) -> list[DieCounts]:
    dice: dict[Any, list[FaceCount]] = defaultdict(list)
    for (die, face), mean in expected.items():
        dice[die].append({"face": face, "count": seen[die, face], "expected": round(mean, 3)})
    return [
        {"die": die, "throws": sum(face["count"] for face in faces), "faces": faces}
        for die, faces in dice.items()
    ]
