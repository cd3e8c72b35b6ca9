"""From seeded games to a varied set of puzzles in five grades."""

import hashlib
import random
from base64 import b32encode
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from sorrybox.games.ubuild.layout import HOME
from sorrybox.puzzles.finder.candidates import Candidate, candidates
from sorrybox.puzzles.finder.games import positions
from sorrybox.puzzles.finder.grading import difficulty, grade_of, solves
from sorrybox.puzzles.puzzle import GRADES, Puzzle
from sorrybox.puzzles.search import color_to_move
from sorrybox.workshop.symmetry import QUARTER_TURN, Symmetry

# From this grade on, a puzzle that `normal` solves is taken only for want of others.
_BEATS_NORMAL_FROM = 4
# Together, all eight ways to turn and mirror a square.
_SYMMETRIES = (QUARTER_TURN, "both mirrors", "both diagonals")


class Find(NamedTuple):
    game: int
    puzzle: Puzzle


def finds(seed: int, game: int) -> Iterator[Find]:
    rng = random.Random(f"{seed} {game}")
    for state in list(positions(rng)):
        yield from (Find(game, _as_puzzle(candidate)) for candidate in candidates(state, rng))


def select(found: Iterable[Find], each_grade: int) -> list[Puzzle]:
    """No two come from one game, or have their pawns placed alike. Each grade goes from easy to hard."""
    found = list(found)
    supply = Counter((find.puzzle.kind, find.puzzle.idea) for find in found)
    taken, chosen = set[Hashable](), list[Puzzle]()
    for grade in reversed(GRADES):
        pool = [
            (find.puzzle, {find.game, likeness(find.puzzle)}, _is_too_easy(find.puzzle))
            for find in found
            if find.puzzle.grade == grade
        ]
        used = Counter[Hashable]()

        def sameness(puzzle: Puzzle, used: Counter[Hashable] = used) -> tuple[int, int]:
            """The rarest sorts go first, before commoner ones use up their games."""
            sort = puzzle.kind, puzzle.idea
            return 2 * used[sort] + used[puzzle.kind] + used[puzzle.idea], supply[sort]

        for _ in range(each_grade):
            if not (pool := [entry for entry in pool if not entry[1] & taken]):
                break
            puzzle, marks, _easy = min(pool, key=lambda entry: (entry[2], sameness(entry[0])))
            used.update([(puzzle.kind, puzzle.idea), puzzle.kind, puzzle.idea])
            taken |= marks
            chosen.append(puzzle)
    return sorted(chosen, key=lambda puzzle: (puzzle.difficulty, puzzle.id))


def likeness(puzzle: Puzzle) -> Hashable:
    """The racing pawns and their Home, the same however the board is turned or mirrored."""
    start = puzzle.start
    racer = start if "pawns_home" in puzzle.goal else start.apply("end")
    color, plan = color_to_move(racer), start.game.maze.plan  # type: ignore[attr-defined]

    def images(space: int) -> list[int]:
        if space >= HOME:
            return [space] * 4 * len(_SYMMETRIES)
        return [image for name in _SYMMETRIES for image in Symmetry(name, plan.size).squares(space)]

    spaces = [plan.homes[color], *start.position["pawns"][color].tolist()]
    turned = zip(*map(images, spaces), strict=True)
    return plan.size, min((home, large, *sorted(small)) for home, large, *small in turned)


def _is_too_easy(puzzle: Puzzle) -> bool:
    return puzzle.grade >= _BEATS_NORMAL_FROM and solves("normal", puzzle)


def _as_puzzle(found: Candidate) -> Puzzle:
    code, rolls = found.start.code, found.goal.get("rolls", [])
    # From the question alone, so that it stays when the puzzle is graded or ordered anew.
    digest = hashlib.sha256(" ".join([found.kind, code, *rolls]).encode()).digest()
    choices = sum(action.startswith(("move", "wall", "claw")) for action in found.solution)
    points = difficulty(max(choices, 1), len(rolls), found.needs, found.chance)
    return Puzzle(
        id=b32encode(digest).decode().lower()[:6],
        kind=found.kind,
        grade=grade_of(points),
        difficulty=points,
        idea=found.idea,
        position=code,
        goal=found.goal,
        solution=found.solution,
    )
