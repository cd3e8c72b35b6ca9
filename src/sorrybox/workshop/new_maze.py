"""Making a fair maze from a seed: draw up symmetric mazes, and let bots play them until one proves itself.

Heats weed out designs with few games each. Unless one is plainly fair, the best then meet in finals, whose
share of the work is set aside: so the winner is never a design that was merely lucky in a few games.
"""

import random
from collections.abc import Iterator
from operator import attrgetter

from sorrybox.games.ubuild.maze import SMALLEST, Maze
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import WIDTH
from sorrybox.support.catalogue import english
from sorrybox.support.checks import whole_number
from sorrybox.support.jobs import Job
from sorrybox.support.messages import Message, message
from sorrybox.workshop.contender import Contender
from sorrybox.workshop.designs import design
from sorrybox.workshop.symmetry import QUARTER_TURN, SYMMETRIES, Symmetry

# Work is counted in turns played. A turn takes longer on a larger board, so these all last a few seconds.
_BUDGETS = {4: 560_000, 5: 320_000, 6: 230_000, 7: 170_000, 8: 130_000}
_DESIGNS_A_BUDGET = 700
_QUIRKS = {4: 3, 5: 3}  # small boards have too few symmetric mazes for every seed to get its own
_HEATS = (80, 160, 320, 640, 1280, 2560)  # games, after each of which a design may be given up
# Shares of the budget: for one design's heats, and spent when the heats end.
_ONE_DESIGN, _ALL_HEATS = 0.2, 0.55
_FINALS = ((4, 0.75), (2, 1.0))  # designs, and the share spent when their round ends
_GOOD_ENOUGH = 0.034
_HOPELESS = 0.045

_FIRST_WORDS = "Amber Breezy Copper Crooked Dizzy Foggy Frosty Hidden Jolly Misty Mossy Sleepy Twisty Windy"
_LAST_WORDS = "Alley Attic Burrow Canyon Castle Cellar Garden Harbour Lagoon Market Meadow Orchard Quarry"


def new_maze(size: int, seed: int) -> Job[Maze]:
    """A maze in which four `normal` bots win about equally often: always the same for a size and a seed."""
    size = whole_number(size, "size", SMALLEST, WIDTH)
    rng = _randomness(size, seed)
    name = english(_name(rng))
    contest = _Contest(size, rng)
    field = yield from contest.heats()
    winner = yield from contest.finals(field)
    return Maze(winner.colored(), name)


def new_name(size: int, seed: int) -> Message:
    """The name of that maze, for a builder who reads another language."""
    return _name(_randomness(size, seed))


def _randomness(size: int, seed: int) -> random.Random:
    return random.Random(f"{size} {seed}")


def _name(rng: random.Random) -> Message:
    mood, place = rng.choice(_FIRST_WORDS.split()), rng.choice(_LAST_WORDS.split())
    return message("mazes.new_name", mood=mood, place=place)


class _Contest:
    def __init__(self, size: int, rng: random.Random) -> None:
        self._size, self._rng = size, rng
        self._spent = 0.0  # as a share of the budget

    def heats(self) -> Job[list[Contender]]:
        """The designs worth a final; only one, if it is plainly fair."""
        field: dict[Plan, Contender] = {}
        quirks, symmetries = _QUIRKS.get(self._size, 0), self._symmetries()
        while self._spent < _ALL_HEATS or len(field) < _FINALS[0][0]:
            symmetry = next(symmetries)
            plan = design(symmetry, self._rng, quirks)
            yield self._spend(1 / _DESIGNS_A_BUDGET)
            if plan is None or plan in field:
                continue
            bar = min([_HOPELESS, *(other.at_worst for other in field.values())])
            field[plan] = contender = Contender(plan, symmetry, quirks > 0, self._rng.getrandbits(64))
            limit = self._spent + _ONE_DESIGN
            for games in _HEATS:
                yield from self._play(contender, games, limit)
                if self._spent >= limit or contender.miss - contender.doubt > bar:
                    break
            if contender.at_worst <= _GOOD_ENOUGH:
                return [contender]
        return list(field.values())

    def finals(self, field: list[Contender]) -> Job[Contender]:
        for places, limit in _FINALS:
            field = sorted(field, key=attrgetter("at_worst"))[:places]
            # The next games go to whichever finalist could yet be the best.
            while len(field) > 1 and self._spent < limit:
                hopeful = min(field, key=lambda contender: contender.miss - 2 * contender.doubt)
                yield from self._play(hopeful, hopeful.meter.games + _HEATS[1], limit)
        return min(field, key=attrgetter("at_worst"))

    def _play(self, contender: Contender, games: int, limit: float) -> Job[None]:
        for turns in contender.meter.play(games):
            yield self._spend(turns / _BUDGETS[self._size])
            if self._spent >= limit:
                return

    def _spend(self, share: float) -> float:
        self._spent += share
        return min(self._spent, 1)

    def _symmetries(self) -> Iterator[Symmetry]:
        """A few tries of one kind, then of another."""
        size, names = self._size, list(SYMMETRIES)
        # Late in the heats, fall back on the kinds that most often make a maze fair by themselves.
        safest = ["both diagonals" if size % 2 else QUARTER_TURN]
        if size == SMALLEST:
            # Its middle is too near any Home, so only a mirror, which lets the SORRY! space lie off centre.
            safest = ["rising diagonal", "falling diagonal"]
            names = [*safest, "left and right", "top and bottom"]
        while True:
            for name in [self._rng.choice(names)] * 8:
                yield Symmetry(self._rng.choice(safest) if self._spent > _ALL_HEATS / 2 else name, size)
