"""Lines with their verdicts, and the ways to pick among them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.appraisal import MAY_END, PIPS, SCORE
from sorrybox.bots.expert.turn_lines import ACTIONS, LENGTH, ORIGIN, Lines
from sorrybox.support.kernels import kernel


@dataclass(frozen=True)
class Candidates:
    lines: Lines
    verdicts: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)(self.lines.take(rows, 0), self.verdicts.take(rows, 0))

    @property
    def origins(self) -> NDArray[np.int64]:
        return self.lines[:, ORIGIN]

    @property
    def scores(self) -> NDArray[np.float64]:
        return self.verdicts[:, SCORE]

    def actions(self, row: int) -> list[int]:
        codes: list[int] = self.lines[row, ACTIONS : ACTIONS + self.lines[row, LENGTH]].tolist()
        return codes

    def complete(self) -> Self:
        return self[self.verdicts[:, MAY_END] > 0]

    def best(self, count: int, groups: NDArray[Any] | None = None) -> Self:
        """The `count` best of each origin or group, best first. Of equal scores, the first stays."""
        return self[_ranked(self.scores, self.origins if groups is None else groups, count)]

    def best_for(self, rolls: NDArray[np.int64], count: int) -> Self:
        """The lines that are among the `count` best of their origin for any of these blue `rolls`."""
        return self[np.unique(self._paid_for(rolls, count)[0])]

    def by_roll(self, rolls: NDArray[np.int64], count: int) -> Self:
        """As `best`, but each origin becomes one origin for each of the blue `rolls`."""
        rows, origins = self._paid_for(rolls, count)
        found = self[rows]
        found.origins[:] = origins
        return found

    def _paid_for(self, rolls: NDArray[np.int64], count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        rows, which = np.nonzero(self.verdicts[:, PIPS, None] <= rolls)
        groups = self.origins[rows] * len(rolls) + which
        picked = _ranked(self.scores[rows], groups, count)
        return rows[picked], groups[picked]


def joined(parts: list[Candidates]) -> Candidates:
    return Candidates(np.concatenate([p.lines for p in parts]), np.concatenate([p.verdicts for p in parts]))


def _ranked(scores: NDArray[np.float64], groups: NDArray[Any], count: int) -> NDArray[np.int64]:
    groups = groups.astype(np.int64)
    order = groups.argsort(kind="stable").astype(np.int64, copy=False)
    return order[: keep_best(order, groups, np.ascontiguousarray(scores), count)]


@kernel
def keep_best(
    order: NDArray[np.int64], groups: NDArray[np.int64], scores: NDArray[np.float64], count: int
) -> int:
    """Move each group's best rows to the front of `order`, which is sorted by group, and count them."""
    first = end = 0  # of the present group's best so far
    for index in range(len(order)):
        row = order[index]
        if end and groups[row] != groups[order[first]]:
            first = end
        place = end
        while place > first and scores[order[place - 1]] < scores[row]:
            place -= 1
        if place - first < count and (place == first or scores[order[place - 1]] != scores[row]):
            end += end - first < count
            for later in range(end - 1, place, -1):
                order[later] = order[later - 1]
            order[place] = row
    return end
