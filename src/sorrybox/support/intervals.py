"""How sure a measured rate is."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1 and for few games."""
    if not games:
        return 0.0, 1.0
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)
