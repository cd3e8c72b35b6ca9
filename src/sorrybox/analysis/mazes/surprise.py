"""Making a fair maze from a seed: draw up symmetric mazes, and let bots play them until one proves itself."""

import random
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

from sorrybox.analysis.mazes.designs import design
from sorrybox.analysis.mazes.survey import Job, Survey
from sorrybox.analysis.mazes.symmetry import QUARTER_TURN, SYMMETRIES, Symmetry
from sorrybox.games.checks import whole_number
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import SMALLEST, Maze
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import WIDTH

# Work is counted in turns played. A turn takes longer on a larger board, so these all last a few seconds.
_BUDGETS = {4: 480_000, 5: 300_000, 6: 230_000, 7: 180_000, 8: 140_000}
_DESIGNS_A_BUDGET = 600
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
    best, least, tried = None, float("inf"), set()
    symmetries = _symmetries(size, rng)
    # Late in the day, fall back on a symmetry that all but ensures fairness by itself.
    safest = Symmetry("both diagonals" if size % 2 else QUARTER_TURN, size)
    while least > _GOOD_ENOUGH and (spent < budget * 0.75 or best is None):
        late = spent > budget * 0.45 and size > SMALLEST
        plan = design(safest if late else next(symmetries), rng)
        spent += budget // _DESIGNS_A_BUDGET
        yield min(spent / budget, 1)
        if plan is None or plan in tried:
            continue
        tried.add(plan)
        survey = Survey(UBuild(4, maze=Maze(plan)), rng.getrandbits(64))
        exact = plan == _turned(plan)
        for games in _STAGES:
            for turns in survey.play(games):
                spent += turns
                yield min(spent / budget, 1)
                if survey.turns > budget * 0.28:
                    break
            miss = _miss(survey, exact)
            # The bar rises with the work done, so that the search always ends.
            if miss - 0.6 / sqrt(survey.games) > min(least, _HOPELESS * max(1, spent / budget)):
                break
        else:
            if miss < least:
                best, least = _weaker_pair_first(survey), miss
    assert best is not None
    return Maze(best, name)


def _symmetries(size: int, rng: random.Random) -> Iterator[Symmetry]:
    """A few tries of one kind, then of another. The smallest board's middle is too near any Home."""
    kinds = [Symmetry(name, size) for name in SYMMETRIES]
    if size == SMALLEST:
        kinds = [kind for kind in kinds if kind.copies == 2 and kind.name != "half turn"]
    while True:
        yield from [rng.choice(kinds)] * 8


def _turned(plan: Plan) -> Plan:
    """The maze after a quarter turn, with each colour taking the next one's place."""
    turn = Symmetry(QUARTER_TURN, plan.size)

    def turned(slots: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(turn.slots(slot)[1] for slot in slots))

    sorry = tuple(sorted(turn.squares(square)[1] for square in plan.sorry))
    homes = tuple(turn.squares(home)[1] for home in plan.homes)
    return _recolored(Plan(plan.size, sorry, turned(plan.white), homes, tuple(map(turned, plan.walls))))


def _recolored(plan: Plan) -> Plan:
    return replace(plan, homes=plan.homes[-1:] + plan.homes[:-1], walls=plan.walls[-1:] + plan.walls[:-1])


def _tilt(survey: Survey) -> float:
    """How much more than a fair share red and yellow each win, and so how much less blue and green."""
    return float(survey.rates[0] + survey.rates[2]) / 2 - 0.25


def _weaker_pair_first(survey: Survey) -> Plan:
    """Red usually goes first, which is an advantage, so it gets the weaker side."""
    return _recolored(survey.game.maze.plan) if _tilt(survey) > 0 else survey.game.maze.plan


def _miss(survey: Survey, exact: bool) -> float:
    """The furthest that a colour is from 25% when red always starts or, weighted more, when all do."""
    tilt = 0 if exact else abs(_tilt(survey))
    # The first player's gain, from a line through all four places, which is steadier than the first alone.
    gain = float(survey.wins_by_turn @ (0.45, 0.15, -0.15, -0.45)) / survey.games
    hasty = survey.turns < _TURNS_A_SIDE * survey.game.maze.size * survey.games
    return max(2.5 * tilt, gain - tilt, gain / 3 + tilt) + survey.capped / survey.games + 0.1 * hasty
