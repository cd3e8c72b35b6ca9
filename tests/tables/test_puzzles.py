"""Puzzles as exercises: every right answer is taken, and a wrong one is shown failing."""

from itertools import islice

import pytest

from sorrybox.puzzles.puzzle import shipped
from sorrybox.puzzles.search import played_out, ways_home, winning_rolls
from sorrybox.support.catalogue import english
from sorrybox.tables.exercise import Attempt
from sorrybox.tables.use_cases.puzzles import as_exercise
from tests.puzzles import brute_force
from tests.tables.devices import refused

pytestmark = pytest.mark.anyio


def of_kind(kind, idea=None):
    return [each for each in shipped().values() if each.kind == kind and idea in (None, each.idea)]


def attempt(puzzle, *actions):
    return Attempt.after(as_exercise(puzzle.id), actions)


def test_every_shown_answer_solves_its_puzzle():
    assert [name for name in shipped() if not Attempt.answered(as_exercise(name)).outcome.solved] == []


def test_doing_nothing_solves_only_a_puzzle_whose_answer_that_is():
    for puzzle in shipped().values():
        outcome = attempt(puzzle, *["end"] * (len(puzzle.rolls) + 1)).outcome
        assert outcome.solved == (puzzle.solution == ["end"])
        assert outcome.words["key"].startswith("puzzle.right" if outcome.solved else "puzzle.wrong")


def test_other_ways_home_are_right_too():
    others = 0
    for puzzle in of_kind("win") + of_kind("rescue"):
        for line in islice(ways_home(puzzle.start, (), puzzle.goal["pawns_home"]).lines(), 4):
            if (actions := played_out(puzzle.start, (), line)) not in (None, puzzle.solution):
                others += 1
                assert attempt(puzzle, *actions).outcome.solved
    assert others > 50


def test_any_wall_is_right_that_the_oracle_finds_as_good():
    puzzle, verdicts = of_kind("block", "wall_in")[0], []
    gap, board = puzzle.solution[0].split()[2], brute_force.Board.at(puzzle.position)
    for action in [each for at, each in enumerate(board.legal()) if each.endswith(gap) or at % 40 == 1]:
        verdicts.append(brute_force.winning_rolls(board.after(action, "end")) == puzzle.goal["winning_rolls"])
        assert attempt(puzzle, action, "end").outcome.solved == verdicts[-1]
    assert 1 < sum(verdicts) < len(verdicts)


def test_after_a_wrong_wall_the_rival_wins_with_a_roll_that_could_have_been_stopped():
    for puzzle in of_kind("block"):
        wrong, right = attempt(puzzle, "end"), attempt(puzzle, *puzzle.solution)
        assert wrong.live.state.winner == right.live.state.player != wrong.solver
        assert wrong.outcome.sequel[0] not in winning_rolls(right.live.state)


def test_a_claw_that_wins_for_the_rival_fails():
    puzzle = of_kind("claw", "claw_helps")[0]
    outcomes = [attempt(puzzle, gift).outcome for gift in puzzle.start.choices()["gifts"]]
    assert (False, "puzzle.wrong.gift") in [(each.solved, each.words["key"]) for each in outcomes if each]


def test_the_large_pawn_first_fails_at_once_and_says_why():
    puzzle = of_kind("win", "large_last")[0]
    outcome = attempt(puzzle, puzzle.solution[-1]).outcome
    assert (outcome.solved, "frozen" in english(outcome.words)) == (False, True)


async def test_the_service_lists_them_and_words_one(home):
    device, race = home.device(), of_kind("race")[0]
    assert [each["id"] for each in (await device.call("puzzles"))["puzzles"]] == list(shipped())
    words = await device.call("puzzle", puzzle=race.id)
    assert [f"roll {roll['blue']} {roll['red']}" for roll in words["rolls"]] == race.rolls
    assert f"in {len(race.rolls) + 1} turns" in english(words["goal"])
    assert "can't find that puzzle" in (await refused(device.call("puzzle", puzzle="nosuch"))).text
    assert (await refused(device.call("exercise", exercise="puzzle/nosuch", actions=[]))).code == "not_found"


async def test_a_puzzle_does_not_give_away_which_claw_only_helps(home):
    puzzle = of_kind("claw", "claw_helps")[0]
    choices = (await home.device().call("exercise", exercise=f"puzzle/{puzzle.id}", actions=[]))["table"][
        "choices"
    ]
    assert set(puzzle.start.choices()["gifts"]) & {claw["action"] for claw in choices["claws"]}
    assert "gifts" not in choices
