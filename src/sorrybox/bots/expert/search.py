"""The search for the best whole turn, from a batch of positions at once.

Pawn moves are added one at a time, and part-turns compete only with others that leave the same pawns the
same pips. The red die is tried before the moves and after the best of them. Kernels list and appraise the
lines; this module chooses which to pursue.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert import lines as sorts
from sorrybox.bots.expert.appraisal import MAY_END, MEMO, SCORE, STAGE, STAGES, VERDICT, appraise
from sorrybox.bots.expert.features import PORTRAIT, new_atlas
from sorrybox.bots.expert.lines import (
    ACTIONS,
    COLUMNS,
    LENGTH,
    MOST_CHILDREN,
    ORIGIN,
    Lines,
    empty_lines,
    extend,
    play_each,
)
from sorrybox.bots.expert.network import LAYERS, Weights
from sorrybox.games.base import Phase
from sorrybox.games.colors import NOBODY
from sorrybox.games.compiled import blank
from sorrybox.games.ubuild.layout import DROPPED, HELD, POSITION, Board, Red

Positions = NDArray[np.void]

_MEMORY = 1 << 13
_CHUNK = 4096
# A useful Claw attempt is better made first: the moves after it then get their own look over the next roll.
_THINKING_AGAIN = 0.006


@dataclass(frozen=True)
class Breadth:
    """How many lines survive each step of the search, for each starting position."""

    stage: int  # part-turns that leave the same pawns the same pips
    openings: int  # walls lifted before the moves
    moves: int  # ways to move after which the red die is tried
    lifts: int  # lifted walls for which every slot is tried
    claws: int  # Claw attempts tried before the moves


NARROW = Breadth(stage=1, openings=5, moves=1, lifts=3, claws=0)
WIDE = Breadth(stage=4, openings=10, moves=4, lifts=12, claws=2)


@dataclass(frozen=True)
class Candidates:
    """Lines, each with its verdict."""

    lines: Lines
    verdicts: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Self:
        return type(self)(self.lines[rows], self.verdicts[rows])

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
        if len(self) < 2:
            return self
        groups = self.origins if groups is None else groups
        order = np.lexsort((-self.scores, groups))
        groups, scores = groups[order], self.scores[order]
        new = np.ones(len(order), bool)
        new[1:] = (groups[1:] != groups[:-1]) | (scores[1:] != scores[:-1])
        order, groups = order[new], groups[new]
        return self[order[np.arange(len(order)) - groups.searchsorted(groups) < count]]


def joined(parts: list[Candidates]) -> Candidates:
    return Candidates(np.concatenate([p.lines for p in parts]), np.concatenate([p.verdicts for p in parts]))


class Searcher:
    """Searches on one board. It owns its scratch space, so give each thread its own."""

    def __init__(self, board: Board, weights: Weights, doubt: float = 0.0) -> None:
        self.board, self.weights, self.doubt = board, weights, doubt
        self.appraised = 0  # positions so far: the measure of effort
        self._trial = np.empty(2, POSITION)
        memory, portraits = np.zeros(_MEMORY, MEMO), np.zeros((4, 2), PORTRAIT)
        self._scratch = (self._trial, new_atlas(), memory, portraits, blank(LAYERS))
        self._actions, self._children = (
            np.empty(MOST_CHILDREN, np.int64),
            np.empty((_CHUNK, COLUMNS), np.int64),
        )

    def standing(self, starts: Positions) -> Candidates:
        """The worth of each position if nothing more is played in its turn."""
        return self.appraise(starts, empty_lines(np.arange(len(starts))))

    def appraise(self, starts: Positions, lines: Lines) -> Candidates:
        verdicts = np.zeros((len(lines), VERDICT))
        appraise(self.board, self.weights, self.doubt, starts, lines, *self._scratch, verdicts)
        self.appraised += len(lines)
        return Candidates(lines, verdicts)

    def turns(self, starts: Positions, breadth: Breadth, count: int = 1) -> Candidates:
        """The `count` best ways to finish each position's turn. A line stops at a Claw attempt."""
        roots = self.standing(starts)
        moved = joined([roots, *self._moves(starts, roots, breadth)])
        found = [moved.complete()]
        leaders = found[0].best(breadth.moves)
        unplayed = ~starts["red_played"] & (starts["phase"] == Phase.PLAY)
        if (unplayed & (starts["red"] == Red.WALL)).any():
            found.append(self._walls(starts, roots, leaders, breadth))
        if (unplayed & (starts["red"] == Red.CLAW)).any():
            found.append(self._children_of(starts, leaders, sorts.CLAWS))
            if breadth.claws:
                attempts = self._claws_first(starts, roots[starts["color"] == NOBODY], breadth)
                gains = attempts.scores - leaders.best(1).scores[attempts.origins]
                attempts.scores[:] += gains.clip(0, _THINKING_AGAIN)
                found.append(attempts)
        return joined(found).best(count)

    def _children_of(self, starts: Positions, parents: Candidates, how: int) -> Candidates:
        if not len(parents):
            return parents
        waiting, parts = parents.lines, []
        while len(waiting):
            done, found = extend(self.board, starts, waiting, how, self._trial, self._actions, self._children)
            parts.append(self._children[:found].copy())
            waiting = waiting[done:]
        return self.appraise(starts, np.concatenate(parts))

    def _moves(self, starts: Positions, parents: Candidates, breadth: Breadth) -> list[Candidates]:
        """The lines that add one pawn move to `parents`, then two, and so on."""
        found = []
        while len(children := self._children_of(starts, parents, sorts.MOVES)):
            parents = children.best(breadth.stage, children.origins * STAGES + children.verdicts[:, STAGE])
            found.append(parents)
        return found

    def _walls(
        self, starts: Positions, roots: Candidates, leaders: Candidates, breadth: Breadth
    ) -> Candidates:
        lifted = [self._children_of(starts, leaders, sorts.LIFTS)]
        unmoved = roots[starts["color"] == NOBODY]
        openings = self._children_of(starts, unmoved, sorts.OPENINGS).best(breadth.openings)
        lifted += self._moves(starts, openings, breadth)
        return self._children_of(starts, joined(lifted).best(breadth.lifts), sorts.PLACINGS).complete()

    def _claws_first(self, starts: Positions, roots: Candidates, breadth: Breadth) -> Candidates:
        """An attempt before the moves lets the player see whether it held, and move to suit."""
        attempts = self._children_of(starts, roots, sorts.CLAWS).best(breadth.claws)
        if not len(attempts):
            return attempts
        after = starts.take(attempts.origins.repeat(2))
        play_each(self.board, after, attempts.lines[:, ACTIONS].repeat(2))
        play_each(self.board, after, np.array([HELD, DROPPED] * len(attempts)))
        verdicts, holds = self.turns(after, breadth).verdicts, self.board.claw_chance
        return Candidates(attempts.lines, holds * verdicts[::2] + (1 - holds) * verdicts[1::2])
