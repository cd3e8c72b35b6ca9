"""The search gives up on positions early. The oracle, which does not, must agree with it."""

import random

from sorrybox.games.phases import Phase
from sorrybox.puzzles.finder.games import positions
from sorrybox.puzzles.search import ALL_HOME, color_to_move, pawns_home, ways_home, winning_rolls
from tests.puzzles import brute_force
from tests.puzzles.brute_force import Board


def endings(games):
    for game in range(games):
        yield from [state for state in positions(random.Random(game)) if state.phase == Phase.ROLL][-5:]


def test_it_finds_a_way_exactly_when_the_oracle_does():
    rng, answers = random.Random(1), []
    for state in endings(16):
        # Small rolls, and no wall before a last turn, or the oracle would take seconds for each.
        faces = rng.choice(
            [["wall"], ["claw"], ["ignore"], ["claw", "wall"], ["ignore", "claw"], ["claw", "ignore"]]
        )
        first, *rolls = (f"roll {rng.randint(1, 4 // len(faces))} {face}" for face in faces)
        one_more = pawns_home(state, color_to_move(state)) + 1
        rolled, goal = state.apply(first), ALL_HOME if rolls else rng.choice([one_more, ALL_HOME])
        answers.append(ways_home(rolled, rolls, goal).chance > 0)
        assert answers[-1] == any(brute_force.lines(Board.at(rolled.code), rolls, goal)), (rolled.code, rolls)
    assert 10 < sum(answers) < len(answers) - 10


def test_it_counts_the_oracles_winning_rolls():
    counts = set()
    for state in endings(8):
        counts.add(count := sum(winning_rolls(state).values()))
        assert count == brute_force.winning_rolls(Board.at(state.apply("roll 1 claw").code)), state.code
    assert len(counts) > 4
