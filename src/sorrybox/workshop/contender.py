"""A design on trial for `maze new`: what its games so far say of its fairness."""

from dataclasses import replace
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.plan import Plan
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.symmetry import QUARTER_TURN, Symmetry

# Being uneven when the first turn rotates counts this much more than being uneven when red always has it.
_ROTATING = 1.6
_TURNS_A_SIDE = 3.6  # games shorter than this times the size are won by one lucky roll
_HASTY = 0.02
_QUIRKS_MATTER = 0.8
_PLACES = np.array([3, 1, -1, -3])


class Contender:
    def __init__(self, plan: Plan, symmetry: Symmetry, quirky: bool, seed: int) -> None:
        self.meter = Meter(UBuild(4, maze=Maze(plan)), seed)
        self._symmetry, self._quirky = symmetry, quirky

    @property
    def miss(self) -> float:
        """How far from 25% a colour seems to be, plus something for games that are too short or endless."""
        meter = self.meter
        hasty = meter.turns < _TURNS_A_SIDE * self._symmetry.size * meter.games
        uneven = max(_ROTATING * float(np.abs(self._edges()).max()), self._red_first()[0])
        return uneven + meter.capped / meter.games + _HASTY * hasty

    @property
    def doubt(self) -> float:
        """How far chance may have moved `miss`."""
        return 0.6 / sqrt(self.meter.games)

    @property
    def at_worst(self) -> float:
        return self.miss + self.doubt

    def colored(self) -> Plan:
        """The design with its colours turned so that red, which usually goes first, has the weaker side."""
        plan, shift = self.meter.game.maze.plan, self._red_first()[1]
        homes, walls = plan.homes[-shift:] + plan.homes[:-shift], plan.walls[-shift:] + plan.walls[:-shift]
        return replace(plan, homes=homes, walls=walls)

    def _edges(self) -> NDArray[np.float64]:
        """Each colour's share less 25%. What the symmetry rules out is noise, unless quirks break it."""
        measured = self.meter.rates - 0.25
        even = np.zeros(4) if self._symmetry.name == QUARTER_TURN else (measured + np.roll(measured, 2)) / 2
        edges: NDArray[np.float64] = even + (measured - even) * _QUIRKS_MATTER * self._quirky
        return edges

    def _red_first(self) -> tuple[float, int]:
        """The least miss when red always starts, and how far to turn the colours for it."""
        # Each place's gain in the turn order, from a line through all four: steadier than each alone.
        by_place = _PLACES * (self.meter.wins_by_turn @ _PLACES) / (_PLACES @ _PLACES) / self.meter.games
        edges = self._edges()
        return min((float(np.abs(np.roll(edges, shift) + by_place).max()), shift) for shift in range(4))
