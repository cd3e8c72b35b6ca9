import copy
import pickle
import random

import numpy as np
import pytest

from sorrybox import IllegalActionError, Shakin, UBuild
from sorrybox.bots import NAMES
from sorrybox.envs.batched import BatchedEnv
from sorrybox.envs.pettingzoo import env
from sorrybox.tournaments.match import Match
from tests.envs.variants import any_legal, both_games, every_game


def same(one, other):
    return all(map(np.array_equal, one, other))


@every_game
@pytest.mark.parametrize("max_turns", [3, 2000])
def test_a_batch_of_one_plays_as_the_pettingzoo_environment_does(game, max_turns):
    batch, table, rng = BatchedEnv(game, 1, max_turns), env(game, max_turns), random.Random(1)
    step, endings = batch.reset(seed=7), 0
    table.reset(seed=7)
    while endings < 2:
        mover, seen = table.agent_selection, table.last()[0]
        assert mover == f"player_{step.players[0]}"
        assert np.array_equal(step.observations[0], seen["observation"])
        assert np.array_equal(step.masks[0], seen["action_mask"])
        assert (batch.game_state(0), batch.lifted(0)) == (table.game_state, table.lifted)
        # Now and then another hand, so that bots meet walls that they didn't lift.
        action = any_legal(step.masks[0], rng) if rng.random() < 0.1 else batch.bot_actions("normal")[0]
        step = batch.step([action])
        table.step(action)
        assert (step.terminated[0], step.truncated[0]) == (
            table.terminations[mover],
            table.truncations[mover],
        )
        assert step.rewards[0] == pytest.approx(list(table.rewards.values()))
        if step.terminated[0] or step.truncated[0]:
            assert np.array_equal(step.final_observations, [table.observe(mover)["observation"]])
            endings += 1
            table.reset()
        else:
            assert not len(step.final_observations)


@both_games
@pytest.mark.parametrize("name", ["random", "normal"])
def test_row_by_row_and_reset_after_reset_it_plays_a_simulations_games(game, name):
    size, rounds, cap = 16, 2, 60
    batch, winners = BatchedEnv(game, size, cap), [[] for _ in range(size)]
    batch.reset(seed=3)
    while min(map(len, winners)) < rounds:
        step = batch.step(batch.bot_actions(name))
        for row in np.flatnonzero(step.terminated | step.truncated):
            winners[row].append(step.rewards[row].argmax() if step.terminated[row] else -1)
    simulated = Match(game, (name,) * game.players, 3, max_turns=cap).play(0, size * rounds)["winner"]
    assert [row[:rounds] for row in winners] == simulated.reshape(rounds, size).T.tolist()


@pytest.mark.parametrize("name", NAMES)
@both_games
def test_every_bot_advises_as_it_plays_in_a_simulation(game, name):
    batch = BatchedEnv(game, 1, max_turns=5)
    step = batch.reset(seed=3)
    while not (step.terminated[0] or step.truncated[0]):
        step = batch.step(batch.bot_actions(name))
    last = Match(game, (name,) * game.players, 3, max_turns=5).play_in_python(0)[0]
    assert any(
        np.array_equal(step.final_observations[0], batch.encoding.observe(last, seat)) for seat in range(3)
    )


def test_a_lifted_wall_is_told_and_any_bot_places_it():
    batch = BatchedEnv(UBuild(red_die=["wall"]), 1)
    lift = batch.reset(seed=1).masks[0].nonzero()[0][-1]
    assert batch.lifted(0) is None
    step = batch.step([lift])
    assert batch.lifted(0) == lift
    assert np.array_equal(step.observations[0], batch.encoding.observe(batch.game_state(0), None, lift))
    for bot in "expert", lambda state: state.legal_actions()[-1]:
        assert batch.encoding.name(0, batch.bot_actions(bot)[0]).startswith("place")


@both_games
def test_arrays_are_the_callers_to_keep_and_to_change(game):
    batch = BatchedEnv(game, 8)
    first = batch.reset(seed=1)
    first.masks[:] = 0
    kept = copy.deepcopy(first)
    batch.step(batch.bot_actions("random"))
    assert same(first, kept)


def test_a_reset_without_a_seed_goes_on_to_new_games():
    def two_resets():
        batch = BatchedEnv(UBuild(), 32)
        return batch.reset(seed=1), batch.reset()

    (first, second), (_, again) = two_resets(), two_resets()
    assert same(second, again)
    assert not same(first, second)


@pytest.mark.parametrize("duplicate", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_plays_on_alike(duplicate):
    batch = BatchedEnv(UBuild(), 8)
    batch.reset(seed=1)
    batch.step(batch.bot_actions("random"))
    twin = duplicate(batch)
    for _ in range(20):
        assert same(twin.step(twin.bot_actions("random")), batch.step(batch.bot_actions("random")))


@pytest.mark.parametrize(("action", "complaint"), [(0, "must leave Home"), (-1, "not -1"), (255, "not 255")])
def test_one_illegal_action_is_named_and_no_game_moves(action, complaint):
    batch = BatchedEnv(UBuild(), 4)
    batch.reset(seed=1)
    before, actions = batch.game_state(0), batch.bot_actions("easy")
    actions[2] = action
    with pytest.raises(IllegalActionError, match=f"game 2: .*{complaint}"):
        batch.step(actions)
    assert batch.game_state(0) == before


def test_misuse_is_explained():
    batch = BatchedEnv(Shakin(), 2)
    with pytest.raises(RuntimeError, match="reset"):
        batch.step([0, 0])
    batch.reset()
    for actions in ([0], [0.0, 0.0], [[0, 0]]):
        with pytest.raises(ValueError, match="expected 2 integers"):
            batch.step(actions)
    with pytest.raises(ValueError, match="bot: 'hard' is unknown"):
        batch.bot_actions("hard")
    with pytest.raises(ValueError, match="size"):
        BatchedEnv(Shakin(), 0)
