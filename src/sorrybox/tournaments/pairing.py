"""Two bots' games in a league, kept as sums. The games of one deal share their dice, so they count as one."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.colors import NOBODY
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import Match

# The weight of the guess that sharing the dice saves nothing.
_UNPAIRED_DEALS = 2


@dataclass
class Pairing:
    """`numbers` are its games' numbers. `wins` and `late` go by side. A capped game is half a win each."""

    match: Match
    pair: tuple[int, int]
    numbers: range
    games: int = 0
    capped: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    late: list[int] = field(default_factory=lambda: [0, 0])
    # Of the first side's points in each whole deal; and its points in the games since.
    _sum: float = 0.0
    _squares: float = 0.0
    _rest: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))

    @property
    def deal_size(self) -> int:
        return len(self.match.seatings)

    @property
    def share(self) -> float:
        """The first side's share of the points. One imagined draw keeps it off 0 and 1."""
        return (self.wins[0] + self.capped / 2 + 0.5) / (self.games + 1)

    def deals_ending_in(self, batch: Batch) -> NDArray[np.float64]:
        """The first side's points in each deal that the next batch completes."""
        return self._dealt(batch)[0]

    def add(self, batch: Batch) -> None:
        deals, self._rest = self._dealt(batch)
        self._sum += float(deals.sum())
        self._squares += float(deals @ deals)
        winners = self.match.winning_entries(batch.first, batch.results)
        self.games += len(winners)
        self.capped += int(np.count_nonzero(winners == NOBODY))
        for side, entry in enumerate(self.pair):
            self.wins[side] += int(np.count_nonzero(winners == entry))
        for number, seat in batch.late.items():
            self.late[self.pair.index(self.match.seating(number)[seat])] += 1

    def variance(self) -> float:
        """Of the first side's points in all, from deal to deal. A few deals say little, so count for less."""
        deals, expected = self.games // self.deal_size, self.share * self.deal_size
        scatter = self._squares - 2 * expected * self._sum + deals * expected**2
        scatter += (float(self._rest.sum()) - self.share * len(self._rest)) ** 2
        imagined_draw = (self.share**2 + (1 - self.share) ** 2) / 2
        measured = max(scatter, 0) * deals / max(deals - 1, 1) + imagined_draw
        doubt = _UNPAIRED_DEALS / (max(deals - 1, 0) + _UNPAIRED_DEALS)
        return (1 - doubt) * measured + doubt * self.unpaired_variance()

    def unpaired_variance(self) -> float:
        """What `variance` would be had every game its own dice."""
        return (self.games + 1) * self.share * (1 - self.share) - self.capped / 4

    def _dealt(self, batch: Batch) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        winners = self.match.winning_entries(batch.first, batch.results)
        points = np.concatenate([self._rest, np.where(winners == NOBODY, 0.5, winners == self.pair[0])])
        whole = len(points) - len(points) % self.deal_size
        return points[:whole].reshape(-1, self.deal_size).sum(axis=1), points[whole:]
