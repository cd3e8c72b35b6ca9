"""The search for the best whole turn, from a batch of positions at once.

Pawn moves are added one at a time, and part-turns compete only with others that leave the same pawns the
same pips. The red die is tried before the moves and after the best of them. Kernels list and appraise the
lines; this module chooses which to pursue.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert import turn_lines
from sorrybox.bots.expert.appraisal import ILLEGAL, MAY_END, MEMO, STAGE, STAGES, VERDICT, appraise
from sorrybox.bots.expert.candidates import Candidates, joined
from sorrybox.bots.expert.color_routes import new_route_cache
from sorrybox.bots.expert.features import PORTRAIT
from sorrybox.bots.expert.network import LAYERS, Weights
from sorrybox.bots.expert.turn_lines import (
    ACTIONS,
    COLUMNS,
    EVERY_SLOT,
    Lines,
    empty_lines,
    extend,
    play_each,
    slots_filled,
)
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import DROPPED, HELD, MAX_PIPS, POSITION, ROLL, Board, Red, encode
from sorrybox.games.ubuild.rules import MAX_LISTED
from sorrybox.support.kernels import blank

Positions = NDArray[np.void]

_MEMORY = 1 << 13
_CHUNK = 4096
_ANY_ROLL = np.array([MAX_PIPS], np.int64)
# A useful Claw attempt is better made first: the moves after it then get their own look over the next roll.
_THINKING_AGAIN = 0.006


@dataclass(frozen=True)
class Breadth:
    """How many lines survive each step of the search, for each starting position and roll."""

    tried: int  # MOVES or ADVANCES
    stage: int  # part-turns that leave the same pawns the same pips
    openings: int  # walls lifted before the moves
    moves: int  # ways to move after which the red die is tried
    lifts: int  # lifted walls that are put down again
    slots: int | None  # in which they are tried: those that are best for one of them, or all
    claws: int  # Claw attempts tried before the moves


NARROW = Breadth(turn_lines.ADVANCES, stage=1, openings=6, moves=2, lifts=4, slots=4, claws=0)
WIDE = Breadth(turn_lines.MOVES, stage=8, openings=10, moves=5, lifts=16, slots=None, claws=2)


class Searcher:
    """Searches on one board. It owns its scratch space, so give each thread its own."""

    def __init__(self, board: Board, weights: Weights, doubt: float = 0.0) -> None:
        self.board, self.weights, self.doubt = board, weights, doubt
        self.appraised = 0  # positions so far: the measure of effort
        self._blues, blue_faces = np.unique(board.blue_die[: board.blue_faces], return_counts=True)
        reds = np.flatnonzero(board.red_chance).tolist()
        # Every roll as an action, and its odds.
        self.rolls = np.array([encode(ROLL, blue, red, 0) for red in reds for blue in self._blues], np.int64)
        self.odds = np.outer(board.red_chance[reds], blue_faces / board.blue_faces).ravel()
        self._trial = np.empty(2, POSITION)
        memory, portraits = np.zeros(_MEMORY, MEMO), np.zeros((4, 2), PORTRAIT)
        self._scratch = (self._trial, new_route_cache(), memory, portraits, blank(LAYERS))
        self._actions, self._children = np.empty(MAX_LISTED, np.int64), np.empty((_CHUNK, COLUMNS), np.int64)

    def standing(self, starts: Positions) -> Candidates:
        """The worth of each position if nothing more is played in its turn."""
        return self._appraise(starts, empty_lines(np.arange(len(starts))))

    def turns(self, starts: Positions, breadth: Breadth, count: int = 1) -> Candidates:
        """The `count` best ways to finish each position's turn. A line stops at a Claw attempt."""
        return self._search(starts, _ANY_ROLL, breadth).best(count)

    def after_every_roll(self, starts: Positions, breadth: Breadth, count: int = 1) -> Candidates:
        """As `turns`, for each of `rolls` from each position: origin `i * len(rolls) + roll`.

        One search for each red face serves, since the lines for the highest blue face include all others.
        """
        highest = self.rolls[len(self._blues) - 1 :: len(self._blues)]
        rolled = starts.take(np.arange(len(starts)).repeat(len(highest)))
        play_each(self.board, rolled, np.tile(highest, len(starts)))
        found = self._search(rolled, self._blues, breadth)
        # A pawn that has to leave Home may be unable to on a low roll.
        passes = self.standing(rolled)
        passes = passes[passes.verdicts[:, MAY_END] == 0]
        passes.scores[:] = ILLEGAL
        return joined([found, passes]).by_roll(self._blues, count)

    def _search(self, starts: Positions, blues: NDArray[np.int64], breadth: Breadth) -> Candidates:
        """Whole turns, among them the best for each of the blue faces."""
        roots = self.standing(starts)
        found = [joined([roots, *self._moves(starts, roots, breadth)]).complete()]
        leaders, unmoved = found[0].best_for(blues, breadth.moves), roots[starts["color"] == NOBODY]
        unplayed = ~starts["red_played"] & (starts["phase"] == Phase.PLAY)
        if (unplayed & (starts["red"] == Red.WALL)).any():
            openings = self._children_of(starts, unmoved, turn_lines.OPENINGS).best(breadth.openings)
            lifted = [
                self._children_of(starts, leaders, turn_lines.LIFTS),
                *self._moves(starts, openings, breadth),
            ]
            found.append(self._placings(starts, joined(lifted).best_for(blues, breadth.lifts), breadth))
        if (unplayed & (starts["red"] == Red.CLAW)).any():
            found.append(self._children_of(starts, leaders, turn_lines.CLAWS))
            if breadth.claws:
                attempts = self._claws_first(starts, unmoved, breadth)
                gains = attempts.scores - leaders.best(1).scores[attempts.origins]
                attempts.scores[:] += gains.clip(0, _THINKING_AGAIN)
                found.append(attempts)
        return joined(found)

    def _appraise(self, starts: Positions, lines: Lines) -> Candidates:
        verdicts = np.zeros((len(lines), VERDICT))
        appraise(self.board, self.weights, self.doubt, starts, lines, *self._scratch, verdicts)
        self.appraised += len(lines)
        return Candidates(lines, verdicts)

    def _children_of(
        self, starts: Positions, parents: Candidates, how: int, slots: NDArray[np.int64] | None = None
    ) -> Candidates:
        if not len(parents):
            return parents
        slots = np.full((len(starts), 2), EVERY_SLOT, np.int64) if slots is None else slots
        waiting, parts = parents.lines, []
        while len(waiting):
            done, found = extend(
                self.board, starts, waiting, how, slots, self._trial, self._actions, self._children
            )
            parts.append(self._children[:found].copy())
            waiting = waiting[done:]
        return self._appraise(starts, np.concatenate(parts))

    def _moves(self, starts: Positions, parents: Candidates, breadth: Breadth) -> list[Candidates]:
        """The lines that add one pawn move to `parents`, then two, and so on."""
        found = []
        while len(children := self._children_of(starts, parents, breadth.tried)):
            parents = children.best(breadth.stage, children.origins * STAGES + children.verdicts[:, STAGE])
            found.append(parents)
        return found

    def _placings(self, starts: Positions, lifted: Candidates, breadth: Breadth) -> Candidates:
        """Where a wall does most harm to the others hardly depends on the rest of the turn."""
        if breadth.slots is None:
            return self._children_of(starts, lifted, turn_lines.PLACINGS).complete()
        undecided = lifted[lifted.verdicts[:, : self.board.players].max(1) < 1]
        scouted = self._children_of(starts, undecided.best(1), turn_lines.PLACINGS).complete()
        slots = slots_filled(scouted.best(breadth.slots).lines, len(starts))
        return self._children_of(starts, lifted, turn_lines.PLACINGS, slots).complete()

    def _claws_first(self, starts: Positions, roots: Candidates, breadth: Breadth) -> Candidates:
        """An attempt before the moves lets the player see whether it held, and move to suit."""
        attempts = self._children_of(starts, roots, turn_lines.CLAWS).best(breadth.claws)
        if not len(attempts):
            return attempts
        after = starts.take(attempts.origins.repeat(2))
        play_each(self.board, after, attempts.lines[:, ACTIONS].repeat(2))
        play_each(self.board, after, np.array([HELD, DROPPED] * len(attempts), np.int64))
        verdicts, holds = self.turns(after, breadth).verdicts, self.board.claw_chance
        return Candidates(attempts.lines, holds * verdicts[::2] + (1 - holds) * verdicts[1::2])
