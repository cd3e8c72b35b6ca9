"""Gradient descent in NumPy: the batched twin of `network.forward`, its gradient, and Adam."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.features import FEATURES
from sorrybox.bots.expert.network import HALF, SHORTCUT, UNITS, WEIGHTS

Floats: TypeAlias = NDArray[Any]
Parameters: TypeAlias = dict[str, Floats]

_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.995, 0.01


def first_parameters(rng: np.random.Generator) -> Parameters:
    """Random layers under a rating of zero: every seat starts with the same chance."""
    parameters = {name: np.zeros(WEIGHTS[name].shape, np.float32) for name in WEIGHTS.names or ()}
    for name in ("first", "second"):
        parameters[name][:] = rng.normal(0, UNITS**-0.5, parameters[name].shape)
    parameters["second"][:, SHORTCUT] = 0
    return parameters


def _mean_of_rivals(by_seat: Floats) -> Floats:
    mean: Floats = (by_seat.sum(1, keepdims=True) - by_seat) / (by_seat.shape[1] - 1)
    return mean


def gradient(parameters: Parameters, seen: Floats, targets: Floats) -> tuple[Floats, Parameters]:
    """The chances for a batch, and the gradient of their summed cross-entropy with `targets`."""
    batch, players, sets, _ = seen.shape
    seen = seen.reshape(-1, FEATURES)
    colors = np.maximum(seen @ parameters["first"] + parameters["first_bias"], 0)
    first = colors if sets == 1 else colors.reshape(-1, sets, UNITS).sum(1)
    second = (first @ parameters["second"] + parameters["second_bias"]).reshape(batch, players, UNITS)
    levels = np.maximum(second[..., :SHORTCUT] + _mean_of_rivals(second[..., HALF:-1]), 0)
    ratings = levels @ parameters["rating"] + second[..., SHORTCUT]
    chances = np.exp(ratings - ratings.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)

    by_rating = (chances - targets)[..., None]
    by_level = by_rating * parameters["rating"] * (levels > 0)
    by_second = np.concatenate([by_level, by_rating, _mean_of_rivals(by_level), 0 * by_rating], 2)
    by_second = by_second.reshape(-1, UNITS)
    by_color = (by_second @ parameters["second"].T).repeat(sets, 0) * (colors > 0)
    return chances, {
        "first": seen.T @ by_color,
        "second": first.T @ by_second,
        "first_bias": by_color.sum(0),
        "second_bias": by_second.sum(0),
        "rating": by_rating.ravel() @ levels.reshape(-1, SHORTCUT),
    }


class Adam:
    """Adam with weight decay. It changes `parameters` in place."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters, self.steps = parameters, 0
        self._mean = {name: np.zeros_like(array) for name, array in parameters.items()}
        self._square = {name: np.zeros_like(array) for name, array in parameters.items()}

    def step(self, gradients: list[Parameters], rate: float) -> None:
        self.steps += 1
        unbiased = rate * (1 - _SMOOTHING**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        for name, array in self.parameters.items():
            slope, mean, square = sum(part[name] for part in gradients), self._mean[name], self._square[name]
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope * slope - square)
            array -= unbiased * mean / (np.sqrt(square) + 1e-6) + rate * _DECAY * array
