"""From seeded games to a varied set of puzzles in five grades."""

import hashlib
import random
from base64 import b32encode
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple, cast

from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import HOME
from sorrybox.puzzles.finder.candidates import Candidate, candidates
from sorrybox.puzzles.finder.games import positions
from sorrybox.puzzles.finder.grading import TRICK_POINTS, difficulty, grade_of, solves
from sorrybox.puzzles.puzzle import GRADES, Puzzle
from sorrybox.puzzles.search import color_to_move
from sorrybox.workshop.symmetry import QUARTER_TURN, Symmetry

# From this grade on, a puzzle that `normal` solves is as stale as one with so many repeats.
_BEATS_NORMAL_FROM, _SOLVED_BY_NORMAL = 4, 16
# Together, all eight ways to turn and mirror a square.
_SYMMETRIES = (QUARTER_TURN, "both mirrors", "both diagonals")


class Find(NamedTuple):
    game: int
    puzzle: Puzzle


def finds(seed: int, game: int) -> Iterator[Find]:
    rng = random.Random(f"{seed} {game}")
    for state in list(positions(rng)):
        yield from (Find(game, _as_puzzle(candidate)) for candidate in candidates(state, rng))


def select(found: Sequence[Find], each_grade: int) -> list[Puzzle]:
    """No two come from one game, or have their pawns placed alike."""
    taken, chosen = set[Hashable](), list[Puzzle]()
    for grade in reversed(GRADES):
        graded = [find for find in found if find.puzzle.grade == grade]
        chosen[:0] = _in_order(list(islice(_varied(graded, taken), each_grade)))
    return chosen


def _varied(found: list[Find], taken: set[Hashable]) -> Iterator[Puzzle]:
    """Each time, one of the kind and idea used least so far. Its game and likeness are added to `taken`."""
    pool = [(puzzle, {game, likeness(puzzle)}) for game, puzzle in found]
    ease = {puzzle.id: _ease(puzzle) for _, puzzle in found}
    supply, used = Counter((puzzle.kind, puzzle.idea) for _, puzzle in found), Counter[Hashable]()

    def staleness(puzzle: Puzzle) -> tuple[float, int, int]:
        """Of equals, the rarest goes first, before others use up its games; then the emptiest board."""
        sort = puzzle.kind, puzzle.idea
        repeats = 2 * used[sort] + used[puzzle.kind] + used[puzzle.idea]
        return repeats + ease[puzzle.id], supply[sort], puzzle.start.game.players

    while pool := [entry for entry in pool if not entry[1] & taken]:
        puzzle, marks = min(pool, key=lambda entry: staleness(entry[0]))
        used.update([(puzzle.kind, puzzle.idea), puzzle.kind, puzzle.idea])
        taken |= marks
        yield puzzle


def _in_order(puzzles: list[Puzzle]) -> list[Puzzle]:
    """From easy to hard, but with no idea twice running while another is left."""
    waiting = sorted(puzzles, key=lambda puzzle: (puzzle.difficulty, TRICK_POINTS[puzzle.idea], puzzle.id))
    ordered: list[Puzzle] = []
    while waiting:
        fresh = (puzzle for puzzle in waiting if not ordered or puzzle.idea != ordered[-1].idea)
        ordered.append(next(fresh, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def likeness(puzzle: Puzzle) -> Hashable:
    """The racing pawns and their Home, the same however the board is turned or mirrored."""
    start = puzzle.start
    racer = start if "pawns_home" in puzzle.goal else start.apply("end")
    color, plan = color_to_move(racer), cast(UBuild, start.game).maze.plan

    def images(space: int) -> list[int]:
        if space >= HOME:
            return [space] * 4 * len(_SYMMETRIES)
        return [image for name in _SYMMETRIES for image in Symmetry(name, plan.size).squares(space)]

    spaces = [plan.homes[color], *start.position["pawns"][color].tolist()]
    turned = zip(*map(images, spaces), strict=True)
    return plan.size, min((home, large, *sorted(small)) for home, large, *small in turned)


def _ease(puzzle: Puzzle) -> float:
    if puzzle.grade < _BEATS_NORMAL_FROM:
        return 0
    return _SOLVED_BY_NORMAL * fmean(solves("normal", puzzle, seed) for seed in range(4))


def _as_puzzle(found: Candidate) -> Puzzle:
    code, rolls = found.start.code, found.goal.get("rolls", [])
    # From the question alone, so that it stays when the puzzle is graded or ordered anew.
    digest = hashlib.sha256(" ".join([found.kind, code, *rolls]).encode()).digest()
    choices = sum(action.startswith(("move", "wall", "claw")) for action in found.solution)
    points = difficulty(max(choices, 1), len(rolls), found.ideas, found.chance)
    return Puzzle(
        id=b32encode(digest).decode().lower()[:6],
        kind=found.kind,
        grade=grade_of(points),
        difficulty=points,
        idea=found.ideas[0],
        position=code,
        goal=found.goal,
        solution=found.solution,
    )
