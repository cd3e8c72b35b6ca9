"""The shipped puzzles. `python -m benchmarks.puzzles` proves all of them; here, a seeded sample."""

import random
from collections import Counter
from dataclasses import asdict, replace
from functools import reduce
from itertools import pairwise
from pathlib import Path

import pytest

from sorrybox import State, UBuild
from sorrybox.coach.tricks import tricks_in
from sorrybox.puzzles.finder.grading import solves
from sorrybox.puzzles.finder.selection import likeness
from sorrybox.puzzles.puzzle import GRADES, shipped
from tests.puzzles.brute_force import faults

PUZZLES = list(shipped().values())


def first(kind, idea):
    return next(puzzle for puzzle in PUZZLES if (puzzle.kind, puzzle.idea) == (kind, idea))


def sample():
    """One for each idea of each kind. A wall takes the oracle seconds, so one stands for them all."""
    shuffled = random.Random(1).sample(PUZZLES, len(PUZZLES))
    return list({(each.kind, each.kind == "block" or each.idea): each for each in shuffled}.values())


@pytest.mark.parametrize("puzzle", sample(), ids=lambda puzzle: f"{puzzle.kind}-{puzzle.idea}")
def test_the_oracle_proves_it(puzzle):
    assert faults(asdict(puzzle)) == []


def test_the_oracle_finds_what_is_false():
    def found(puzzle, **changes):
        return "; ".join(faults(asdict(replace(puzzle, **changes))))

    win, claw = first("win", "large_last"), first("claw", "freeze")
    assert "can't be played" in found(win, solution=win.solution[::-1])
    assert "gets there" in found(win, solution=win.solution[:1])
    assert "it takes stepping_stone" in found(win, idea="stepping_stone")
    wasteful = next(action for action in win.start.legal_actions()[::-1] if action.startswith("wall"))
    assert "a shortest" in found(win, solution=[wasteful, *win.solution])
    idle = claw.goal | {"winning_rolls": claw.goal["before"]}
    assert "nothing leaves fewer" in found(claw, goal=idle, solution=["end"])
    race = next(puzzle for puzzle in PUZZLES if len(puzzle.rolls) == 1)
    assert "no fewer turns" in found(race, goal=race.goal | {"rolls": [*race.rolls, "roll 1 claw"]})


def test_every_solution_replays_and_uses_its_idea():
    for puzzle in PUZZLES:
        end = reduce(State.apply, puzzle.solution, State.from_code(puzzle.position))
        assert (end.winner == puzzle.start.player) == (puzzle.kind in ("win", "race"))
        assert puzzle.idea in tricks_in(puzzle.start, puzzle.solution)
        assert (puzzle.start.game.blue_die, puzzle.start.game.red_die) == (
            UBuild().blue_die,
            UBuild().red_die,
        )


def test_no_released_puzzle_is_gone():
    """Links and stars rest on the ids."""
    released = (Path(__file__).parent / "released-ids.txt").read_text().split()
    assert len(released) >= 120
    assert set(released) <= set(shipped())


def test_they_are_varied():
    assert len({likeness(puzzle) for puzzle in PUZZLES}) == len(PUZZLES)
    assert min(Counter(puzzle.kind for puzzle in PUZZLES).values()) >= 8
    assert all(len({each.idea for each in PUZZLES if each.grade == grade}) >= 4 for grade in GRADES)


def test_grades_rise_with_the_measure():
    by_grade = [[each.difficulty for each in PUZZLES if each.grade == grade] for grade in GRADES]
    assert all(max(easier) < min(harder) for easier, harder in pairwise(by_grade))


@pytest.mark.parametrize("grade", GRADES[-2:])
def test_normal_fails_at_least_half_of_the_hardest(grade):
    for kinds in (["win"], ["win", "rescue", "race", "block", "claw"]):
        solved = [
            solves("normal", each, 100) for each in PUZZLES if each.grade == grade and each.kind in kinds
        ]
        assert solved
        assert 2 * sum(solved) <= len(solved)


def test_normal_solves_the_easiest():
    assert solves("normal", first("win", "large_last"))
