"""The training run: rounds of self-play, each followed by descent on the last few rounds' positions."""

import random
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sorrybox.bots.expert.network import weights_from
from sorrybox.bots.expert.training.curriculum import draw_game
from sorrybox.bots.expert.training.learning import Adam, Parameters, first_parameters, gradient
from sorrybox.bots.expert.training.selfplay import Lessons, self_play

ROUND = 4_000  # turns of self-play
_GAMES_AT_ONCE = 6
_BATCH = 512
_STEPS = 400  # a round
_FIRST_RATE, _LAST_RATE = 4e-3, 1e-4
# Early positions soon go stale, so the window is this share of the rounds so far.
_WINDOW = 0.5


@dataclass(frozen=True)
class Progress:
    turns: int
    error: float  # root mean square, between chances and targets
    parameters: Parameters


def train(seed: int, rounds: int, turns: int = ROUND) -> Iterator[Progress]:
    """Train from nothing, reporting after each round of at least `turns` turns."""
    games, rng = random.Random(seed), np.random.default_rng(seed)
    optimiser, played = Adam(first_parameters(rng)), 0
    window: deque[list[Lessons]] = deque()
    for number in range(rounds):
        weights, goal = weights_from(optimiser.parameters), played + turns
        window.append([])
        while played < goal:
            window[-1].append(self_play(draw_game(games), weights, _GAMES_AT_ONCE, rng))
            played += len(window[-1][-1].targets)
        if len(window) > 2 + _WINDOW * number:
            window.popleft()
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - number / rounds) ** 1.5
        error = _descend(optimiser, _by_shape(window), rate, rng)
        yield Progress(played, error, optimiser.parameters)


def _by_shape(window: deque[list[Lessons]]) -> list[Lessons]:
    """One pile for each number of players and sets."""
    piles = defaultdict(list)
    for played in window:
        for lessons in played:
            piles[lessons.seen.shape[1:]].append(lessons)
    return [
        Lessons(np.concatenate([part.seen for part in pile]), np.concatenate([part.targets for part in pile]))
        for pile in piles.values()
    ]


def _descend(optimiser: Adam, piles: list[Lessons], rate: float, rng: np.random.Generator) -> float:
    total, errors = sum(len(pile.targets) for pile in piles), []
    for _ in range(_STEPS):
        gradients, misses = [], []
        for pile in piles:
            rows = rng.integers(len(pile.targets), size=1 + _BATCH * len(pile.targets) // total)
            chances, slope = gradient(
                optimiser.parameters, pile.seen[rows].astype(np.float32), pile.targets[rows]
            )
            gradients.append(slope)
            misses.append((chances - pile.targets[rows]).ravel())
        optimiser.step(gradients, rate)
        errors.append(np.mean(np.concatenate(misses) ** 2))
    return float(np.mean(errors) ** 0.5)
