"""Every environment begins at a position."""

import pickle
import random

import numpy as np
import pyspiel
import pytest

from sorrybox import Record, Shakin, UBuild
from sorrybox.envs import gymnasium, openspiel, pettingzoo
from sorrybox.envs.batched import BatchedEnv
from tests.envs.variants import SMALL, any_legal, both_games, played, wander

MID_TURN = played(UBuild(), "roll 4 wall", "move red large c1", "end", "roll 3 claw")
RESETS = {
    "pettingzoo": lambda game: pettingzoo.env(game).reset,
    "gymnasium": lambda game: gymnasium.env(game).reset,
    "batched": lambda game: BatchedEnv(game, 2).reset,
    "vector": lambda game: gymnasium.VectorEnv(game, 2).reset,
}
every_reset = pytest.mark.parametrize("reset_of", RESETS.values(), ids=RESETS)
MISFITS = [
    (Shakin().start().code, "a position of Shakin' Sorry!, not of U-Build"),
    (UBuild(3).start().code, "differ from these: players"),
    (UBuild(fast=True).start().code, "differ from these: fast"),
    (UBuild(maze=SMALL).start().code, "differ from these: maze"),
    (MID_TURN.code[:-2], "damaged"),
    (7, "position"),
]


@both_games
def test_any_moment_of_a_game_is_a_start_and_the_environments_agree_on_what_follows(game):
    table, batch, phases = pettingzoo.env(game, 2), BatchedEnv(game, 1, 2), set()
    for state in wander(game, rng := random.Random(3), 120):
        if state.is_over:
            continue
        phases.add(state.phase)
        table.reset(seed=1, options={"position": state.code})
        step = batch.reset(seed=1, options={"position": state.code})
        assert table.record().states()[0] == state
        assert table.record().states()[-1] == table.game_state
        while not (step.terminated[0] or step.truncated[0]):
            assert (batch.game_state(0), batch.lifted(0)) == (table.game_state, table.lifted)
            assert table.agent_selection == f"player_{step.players[0]}"
            table.step(action := any_legal(step.masks[0], rng))
            step = batch.step([action])
        assert table.truncations["player_0"] == step.truncated[0]
    assert len(phases) == {"shakin": 2, "ubuild": 3}[game.name]


def test_gymnasium_takes_a_position_and_a_seat_for_one_game():
    view = gymnasium.env(UBuild(), seat=0)
    _, info = view.reset(seed=1, options={"position": f" {MID_TURN.code}\n", "seat": 1})
    assert (view.game_state, info["seat"]) == (MID_TURN, 1)
    _, info = view.reset(seed=1, options={"position": MID_TURN})
    assert view.game_state.player == info["seat"] == 0
    assert Record.parse(view.record().dumps()).states()[0] == MID_TURN
    view.reset()
    assert view.record().states()[0] == UBuild().start()


def test_a_batch_begins_again_at_each_rows_position_until_the_next_reset():
    starts = [MID_TURN, played(UBuild(), "roll 2 ignore")]
    batch, restarts = BatchedEnv(UBuild(), 2, max_turns=1), 0
    batch.reset(seed=1, options={"position": [state.code for state in starts]})
    for _ in range(20):
        for row in np.flatnonzero(batch.step(batch.bot_actions("normal")).truncated):
            assert batch.game_state(row) == starts[row]
            restarts += 1
    assert restarts > 2
    batch.reset()
    assert batch.game_state(0).view()["pawns"] == UBuild().start().view()["pawns"]
    with pytest.raises(ValueError, match="one code, or 2, not 3"):
        batch.reset(options={"position": [MID_TURN.code] * 3})
    with pytest.raises(ValueError, match=r"game 1: position: .*players"):
        batch.reset(options={"position": [MID_TURN.code, UBuild(3).start().code]})


def test_a_vector_begins_at_a_position():
    views = gymnasium.VectorEnv(UBuild(), 3)
    views.reset(seed=1, options={"position": MID_TURN.code, "seat": 1})
    assert [views.game_state(row) for row in range(3)] == [MID_TURN] * 3


def test_a_grip_that_wins_before_any_step_is_reported_or_refused():
    game = UBuild(claw_chance=1)
    nearly = {"pawns": {"yellow": {"large": "c1", "small1": "home", "small2": "home"}}, "tagged": ["yellow"]}
    gripping = game.arrange(nearly | {"first_turn": []}).apply("roll 1 claw").apply("claw yellow home")
    options, table, view = {"position": gripping.code}, pettingzoo.env(game), gymnasium.env(game, seat=1)
    table.reset(options=options)
    assert table.last()[1:3] == (-1, True)
    view.reset(options=options)
    assert view.step(0)[1:3] == (1, True)
    with pytest.raises(ValueError, match="grip could end it"):
        BatchedEnv(game, 1).reset(options=options)
    with pytest.raises(ValueError, match="already won"):
        table.reset(options={"position": gripping.apply("held").code})


@every_reset
def test_a_code_that_does_not_fit_is_explained(reset_of):
    reset = reset_of(UBuild())
    for code, complaint in MISFITS:
        with pytest.raises(ValueError, match=complaint):
            reset(options={"position": code})


@every_reset
def test_no_option_is_dropped_silently(reset_of):
    reset = reset_of(UBuild())
    with pytest.raises(ValueError, match="goes under 'position', not under 'start'"):
        reset(options={"start": MID_TURN.code})
    with pytest.warns(UserWarning, match="ignores the option 'maze'"):
        reset(options={"maze": "pocket"})
    with pytest.raises(ValueError, match="expected a dict"):
        reset(options=MID_TURN.code)


def test_an_openspiel_game_begins_at_a_position_and_keeps_it_when_saved():
    start = played(UBuild(3, maze=SMALL), "roll 2 wall")
    game = pyspiel.load_game("python_sorrybox_ubuild", {"position": start.code})
    for again in openspiel.load(start.game, position=start), pyspiel.load_game(str(game)), game:
        assert pickle.loads(pickle.dumps(again)).new_initial_state().game_state == start
    pyspiel.random_sim_test(openspiel.load(start.game, 4, start), num_sims=1, serialize=True, verbose=False)
    assert "position" not in str(openspiel.load(UBuild()))


def test_an_openspiel_state_begins_at_a_position_and_keeps_it_when_copied():
    game = openspiel.load(UBuild())
    state = game.new_initial_state(MID_TURN.code)
    assert state.game_state == MID_TURN
    state.apply_action(state.legal_actions()[-1])
    for twin in state.clone(), pickle.loads(pickle.dumps(state)):
        assert twin.game_state == state.game_state
    for code, complaint in MISFITS:
        with pytest.raises(ValueError, match=complaint):
            game.new_initial_state(code)
    with pytest.raises(ValueError, match="differ from these: players"):
        pyspiel.load_game("python_sorrybox_ubuild", {"position": MID_TURN.code, "players": 3})
    with pytest.raises(ValueError, match="not of Shakin"):
        pyspiel.load_game("python_sorrybox_shakin", {"position": MID_TURN.code})
