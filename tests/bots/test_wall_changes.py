import random

import pytest

from sorrybox.bots.route_lengths import route_length
from sorrybox.bots.wall_changes import NO_SLOT, SURVEY, candidates, change_wall, survey_walls
from sorrybox.games.ubuild.squares import slots_in
from sorrybox.support.kernels import blank
from tests.games.mazes import random_game
from tests.games.scenes import wandering


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("lifting", [True, False])
def test_a_survey_gives_what_measuring_after_every_change_would(seed, lifting):
    rng = random.Random(seed)
    states = [state for state, _ in wandering(random_game(rng), rng, 150)]
    for state in [states[0], *rng.choices(states, k=8)]:
        board, survey, seat = state.game.board, blank(SURVEY), rng.randrange(state.game.players)
        measured = {NO_SLOT: route_length(board, state.position, seat)}
        for slot in slots_in(candidates(board, state.position, way, lifting) for way in range(2)):
            change_wall(changed := state.draft(), slot, lifting)
            measured[slot] = route_length(board, changed, seat)
        matters = survey_walls(board, state.draft(), survey, seat, lifting)
        assert {slot: survey.lengths[seat, slot] for slot in measured} == measured
        assert matters == (len(set(measured.values())) > 1)
