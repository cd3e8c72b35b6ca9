"""The training run: rounds of self-play, each followed by descent on the last few rounds' positions."""

import random
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

import numpy as np

from sorrybox.bots.expert.network import weights_from
from sorrybox.bots.expert.training.curriculum import draw_game
from sorrybox.bots.expert.training.learning import Optimiser, Parameters, first_parameters, gradient
from sorrybox.bots.expert.training.selfplay import Lessons, self_play
from sorrybox.games.ubuild.game import UBuild

# Pairs are for the first round and the last. What is learnt spreads back from the end of a game by only a few
# turns a round, so early rounds are short and look far ahead; late ones are long and have little noise.
_SETTINGS = (2, 38)  # a round; each is a maze, players and options
_LAMBDA = (0.8, 0.5)
_RATE = (2e-3, 2e-4)
_GAMES_AT_ONCE = 10  # in each setting
_BATCH = 1024
_STEPS_A_SETTING = 8
# Early positions soon go stale, so the window is this share of the rounds so far.
_WINDOW = 0.3


@dataclass(frozen=True)
class Progress:
    turns: int
    error: float  # root mean square, between chances and targets
    parameters: Parameters


def train(seed: int, rounds: int, workers: Executor) -> Iterator[Progress]:
    """Train from nothing, reporting after each round. The number of `workers` changes only the speed."""
    games, rng = random.Random(seed), np.random.default_rng(seed)
    optimiser, played = Optimiser(first_parameters(rng)), 0

    def eased(ends: tuple[float, float], number: int) -> float:
        return ends[0] + (ends[1] - ends[0]) * number / rounds

    def start_round(number: int) -> Iterator[Lessons]:
        drawn = [draw_game(games) for _ in range(round(eased(_SETTINGS, number)) if number < rounds else 0)]
        play = partial(_play, deepcopy(optimiser.average), eased(_LAMBDA, number))
        return workers.map(play, drawn, rng.spawn(len(drawn)))

    window: deque[list[Lessons]] = deque()
    coming = start_round(0)
    for number in range(rounds):
        # The workers play the next round while this one is learnt from.
        finishing, coming = coming, start_round(number + 1)
        window.append(list(finishing))
        played += sum(len(lessons.targets) for lessons in window[-1])
        if len(window) > 2 + _WINDOW * number:
            window.popleft()
        steps = _STEPS_A_SETTING * len(window[-1])
        error = _descend(optimiser, _by_shape(window), steps, eased(_RATE, number), rng)
        yield Progress(played, error, optimiser.average)


def _play(parameters: Parameters, fading: float, game: UBuild, rng: np.random.Generator) -> Lessons:
    return self_play(game, weights_from(parameters), _GAMES_AT_ONCE, fading, rng)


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


def _descend(
    optimiser: Optimiser, piles: list[Lessons], steps: int, rate: float, rng: np.random.Generator
) -> float:
    total, errors = sum(len(pile.targets) for pile in piles), []
    for _ in range(steps):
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
