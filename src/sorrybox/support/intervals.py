"""How sure a measured rate is."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1 and for few games."""
    if not games:
        return 0.0, 1.0
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)
