"""A test of which of two bots is better, which may be looked at after every deal.

Imagine gamblers who each stake a fixed part of their money on one side of every deal. Between equal bots
their mean fortune is a martingale, so by Ville's inequality it reaches 20 times its start in at most one
run of 20, however long the runs. No size of difference has to be chosen beforehand.
"""

import numpy as np
from numpy.typing import NDArray

_ERROR = 0.05
_STAKES = 0.8 / 2.0 ** np.arange(8)


class SequentialTest:
    def __init__(self) -> None:
        self.better: int | None = None  # the side, once it is shown
        self._log_fortunes = np.zeros((2, len(_STAKES)))

    def weigh(self, shares: NDArray[np.float64]) -> int | None:
        """Given the first side's share of each further deal: how many of them settle it, if they do."""
        gains = np.multiply.outer(2 * shares - 1, [_STAKES, -_STAKES])
        log_fortunes = self._log_fortunes + np.log1p(gains).cumsum(axis=0)
        # Capped far above the mark, where a long batch would overflow.
        settled = np.exp(np.minimum(log_fortunes, 100)).mean(axis=(1, 2)) >= 1 / _ERROR
        if settled.any():
            deal = int(settled.argmax())
            self.better = int(log_fortunes[deal].max(axis=1).argmax())
            return deal + 1
        if len(shares):
            self._log_fortunes = log_fortunes[-1]
        return None
