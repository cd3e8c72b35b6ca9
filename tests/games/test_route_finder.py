import random

import numpy as np

from sorrybox import UBuild
from sorrybox.games.ubuild.layout import MAX_PIPS
from sorrybox.games.ubuild.movement import reach, reach_by_cost
from tests.games.mazes import random_maze
from tests.golden import play


def test_one_flood_gives_the_ends_for_every_number_of_pips():
    rng, rings, costs = random.Random(1), np.empty((2, MAX_PIPS + 1), np.int64), set()
    for seed in range(5):
        game = UBuild(4, maze=random_maze(rng))
        for state, _ in play(game, ["easy", "random"], seed, 60):
            pawn = game.board, state.position, rng.randrange(4), rng.randrange(3)
            most = reach_by_cost(*pawn, MAX_PIPS, rings)[0]
            for pips in range(MAX_PIPS + 1):
                assert rings[1, min(pips, most)] == reach(*pawn, pips, 0)[0]
            costs.add(most)
    assert len(costs) > 6
