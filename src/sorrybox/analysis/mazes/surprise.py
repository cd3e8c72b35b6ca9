"""Making a fair maze from a seed: draw up symmetric mazes, and let bots play them until one proves itself."""

import random
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import numpy as np

from sorrybox.analysis.mazes.designs import design
from sorrybox.analysis.mazes.survey import Job, Survey
from sorrybox.analysis.mazes.symmetry import QUARTER_TURN, SYMMETRIES, Symmetry
from sorrybox.games.checks import whole_number
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import SMALLEST, Maze
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import WIDTH

# Work is counted in turns played. A turn takes longer on a larger board, so these all last a few seconds.
_BUDGETS = {4: 380_000, 5: 300_000, 6: 230_000, 7: 180_000, 8: 140_000}
_DESIGNS_A_BUDGET = 600
_QUIRKS = {4: 3, 5: 3}  # small boards have too few symmetric mazes for every seed to get its own
_STAGES = (80, 160, 320, 640, 1280, 2560, 5120)  # games, after each of which a maze may be given up
_GOOD_ENOUGH = 0.022
_HOPELESS = 0.036
_TURNS_A_SIDE = 3.6  # games shorter than this times the size are won by one lucky roll

_FIRST_WORDS = "Amber Breezy Copper Crooked Dizzy Foggy Frosty Hidden Jolly Misty Mossy Sleepy Twisty Windy"
_LAST_WORDS = "Alley Attic Burrow Canyon Castle Cellar Garden Harbour Lagoon Market Meadow Orchard Quarry"


def new_maze(size: int, seed: int) -> Job[Maze]:
    """A maze in which four `normal` bots win about equally often: always the same for a size and a seed."""
    size = whole_number(size, "size", SMALLEST, WIDTH)
    rng, budget, spent = random.Random(f"{size} {seed}"), _BUDGETS[size], 0
    name = f"{rng.choice(_FIRST_WORDS.split())} {rng.choice(_LAST_WORDS.split())}"
    best, least = None, float("inf")
    tried: dict[Plan, tuple[float, Plan]] = {}  # each design's worst likely miss, and its best colouring
    symmetries = _symmetries(size, rng)
    # Late in the day, fall back on a symmetry that all but ensures fairness by itself.
    safest = Symmetry("both diagonals" if size % 2 else QUARTER_TURN, size)
    while least > _GOOD_ENOUGH and (spent < budget * (0.75 if best else 0.9) or not tried):
        late = spent > budget * 0.45 and size > SMALLEST
        symmetry = safest if late else next(symmetries)
        plan = design(symmetry, rng, _QUIRKS.get(size, 0))
        spent += budget // _DESIGNS_A_BUDGET
        yield min(spent / budget, 1)
        if plan is None or plan in tried:
            continue
        survey = Survey(UBuild(4, maze=Maze(plan)), rng.getrandbits(64))
        for games in _STAGES:
            for turns in survey.play(games):
                spent += turns
                yield min(spent / budget, 1)
                if survey.turns > budget * 0.28:
                    break
            miss, turned = _judge(survey, symmetry)
            doubt = 0.6 / sqrt(survey.games)
            tried[plan] = miss + doubt, turned
            if miss - doubt > min(least, _HOPELESS):
                break
        else:
            if miss < least:
                best, least = turned, miss
    return Maze(best or min(tried.values(), key=lambda trial: trial[0])[1], name)


def _symmetries(size: int, rng: random.Random) -> Iterator[Symmetry]:
    """A few tries of one kind, then of another. The smallest board's middle is too near any Home."""
    kinds = [Symmetry(name, size) for name in SYMMETRIES]
    if size == SMALLEST:
        kinds = [kind for kind in kinds if kind.copies == 2 and kind.name != "half turn"]
    while True:
        yield from [rng.choice(kinds)] * 8


def _judge(survey: Survey, symmetry: Symmetry) -> tuple[float, Plan]:
    """How far from 25% a colour may be, and the maze with its colours turned to make that least.

    Red usually goes first, which is an advantage, so it is given the weaker side. Being uneven when the first
    turn rotates counts more than being uneven when red always has it.
    """
    plan, measured = survey.game.maze.plan, survey.rates - 0.25
    # What the symmetry rules out is noise. Quirks leave room for some of it to be real.
    even = np.zeros(4) if symmetry.name == QUARTER_TURN else (measured + np.roll(measured, 2)) / 2
    edges = even + (measured - even) * (0.8 if plan.size in _QUIRKS else 0)
    # Each place's gain in the turn order, from a line through all four, which is steadier than each alone.
    places = np.array([3, 1, -1, -3])
    by_place = places * (survey.wins_by_turn @ places) / (places @ places) / survey.games
    red_first, shift = min(
        (float(np.abs(np.roll(edges, shift) + by_place).max()), shift) for shift in range(4)
    )
    hasty = survey.turns < _TURNS_A_SIDE * plan.size * survey.games
    miss = max(2.4 * float(np.abs(edges).max()), red_first) + survey.capped / survey.games + 0.1 * hasty
    homes, walls = plan.homes[-shift:] + plan.homes[:-shift], plan.walls[-shift:] + plan.walls[:-shift]
    return miss, replace(plan, homes=homes, walls=walls)
