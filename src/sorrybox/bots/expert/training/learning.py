"""Gradient descent in NumPy: the batched twin of `network.forward`, its gradient, and an optimiser."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.features import FEATURES
from sorrybox.bots.expert.network import HALF, SHORTCUT, UNITS, WEIGHTS

Floats: TypeAlias = NDArray[Any]
Parameters: TypeAlias = dict[str, Floats]

_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.995, 0.1
_RECENT, _LEAST_SHARE = 30, 0.004  # of each step in the average: this many over the steps so far
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ADAM_RATE = 0.5  # as a share of Muon's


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


def _orthogonal(matrix: Floats) -> Floats:
    """Nearly `matrix` with all its singular values set to 1, by Newton-Schulz steps."""
    first, third, fifth = _NEWTON_SCHULZ
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = first * matrix + (third * square + fifth * square @ square) @ matrix
    return np.asarray(matrix)


class Optimiser:
    """Muon for the matrices and Adam for the rest, with weight decay. It changes `parameters` in place."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters, self.steps = parameters, 0
        # Single steps are noisy, and a search would seek out that noise, so games are played with this.
        self.average = {name: array.copy() for name, array in parameters.items()}
        self._mean = {name: np.zeros_like(array) for name, array in parameters.items()}
        self._square = {name: np.zeros_like(array) for name, array in parameters.items() if array.ndim == 1}

    def step(self, gradients: list[Parameters], rate: float) -> None:
        self.steps += 1
        unbiased = (1 - _SMOOTHING**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        for name, array in self.parameters.items():
            slope, mean = sum(part[name] for part in gradients), self._mean[name]
            mean += (1 - _MOMENTUM) * (slope - mean)
            if (square := self._square.get(name)) is None:
                change = _orthogonal(mean + (1 - _MOMENTUM) * (slope - mean))
            else:
                square += (1 - _SMOOTHING) * (slope * slope - square)
                change = _ADAM_RATE * unbiased * mean / (np.sqrt(square) + 1e-6)
            array -= rate * (change + _DECAY * array)
            self.average[name] += max(_LEAST_SHARE, min(1, _RECENT / self.steps)) * (
                array - self.average[name]
            )
