"""Elo ratings from pairings: the Bradley-Terry model, with intervals that allow for the shared dice."""

from collections.abc import Sequence
from math import log

import numpy as np

from sorrybox.support.intervals import Z_95
from sorrybox.tournaments.pairing import Pairing

_ELO = 400 / log(10)  # a unit of log-odds
_MOST_ROUNDS = 200


def rate(bots: int, pairings: Sequence[Pairing]) -> list[tuple[float, float, float]]:
    """Each bot's rating, and the low and high ends of its 95% interval. The ratings average 0."""
    sides = np.zeros((len(pairings), bots))
    for row, pairing in zip(sides, pairings, strict=True):
        row[list(pairing.pair)] = 1, -1
    games = np.array([pairing.games + 1 for pairing in pairings])
    shares = np.array([pairing.share for pairing in pairings])
    strength = np.zeros(bots)
    for _ in range(_MOST_ROUNDS):
        expected = 1 / (1 + np.exp(-sides @ strength))
        # Only differences matter, so the matrix is singular; adding 1 to it all holds the mean at 0.
        inverse = np.linalg.inv(sides.T * (games * expected * (1 - expected)) @ sides + 1)
        step = inverse @ sides.T @ (games * (shares - expected))
        # Newton's method, in steps short enough not to overshoot after a clean sweep.
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    variances = (inverse @ sides.T) ** 2 @ [pairing.variance() for pairing in pairings]
    elos, margins = (strength * _ELO).tolist(), (Z_95 * np.sqrt(variances) * _ELO).tolist()
    return [(elo, elo - margin, elo + margin) for elo, margin in zip(elos, margins, strict=True)]
