"""A shaped game's discounted rewards differ from the plain ones only by the potential where it began."""

import random

import numpy as np
import pytest

from sorrybox import Shakin, UBuild
from sorrybox.envs import gymnasium, pettingzoo
from sorrybox.envs.batched import BatchedEnv
from tests.envs.variants import SMALL, any_legal, both_games

SHAPING = {"shaping": 2.0, "discount": 0.9}
# Red needs 1 die and yellow 4, so red leads by three quarters of the whole way.
AHEAD = Shakin().arrange({"home": {"red": 3}, "start": {"red": 1}})


@both_games
def test_the_batch_and_pettingzoo_pay_alike_and_a_games_bonuses_add_up_to_nothing(game):
    batch, table = BatchedEnv(game, 1, **SHAPING), pettingzoo.env(game, **SHAPING)
    step, paid, owed = batch.reset(seed=1), [], np.zeros(3)
    table.reset(seed=1)
    while not step.terminated[0]:
        assert table.last()[1] == pytest.approx(owed[step.players[0]], abs=1e-5)
        owed[step.players[0]] = 0
        table.step(action := batch.bot_actions("normal")[0])
        step = batch.step([action])
        assert step.rewards[0] == pytest.approx(list(table.rewards.values()), abs=1e-5)
        paid.append(step.rewards[0].copy())
        owed += step.rewards[0]
    assert batch.winners[0] == table.game_state.winner
    assert np.abs(np.sum(paid, axis=1)).max() < 1e-5 < np.abs(paid[:-1]).max()
    paid[-1] -= np.where(np.arange(3) == batch.winners[0], 1, -0.5)
    assert 0.9 ** np.arange(len(paid)) @ paid == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("forfeits", [False, True])
def test_against_bots_the_bonuses_add_up_to_minus_the_first_potential(forfeits):
    view, views = (
        gymnasium.env(Shakin(), seat=0, **SHAPING),
        gymnasium.VectorEnv(Shakin(), 1, seat=0, **SHAPING),
    )
    for each in view, views:
        for seed in range(5):
            seen, paid, ended = each.reset(seed=seed, options={"position": AHEAD})[0], [], False
            while not ended:
                action = 9 if forfeits else any_legal(seen["action_mask"], random.Random(1))
                seen, reward, ended, *_ = each.step(action if each is view else [action])
                paid.append(np.sum(reward))
            paid[-1] -= 1 if (view.game_state if each is view else views.game_state(0)).winner == 0 else -1
            assert 0.9 ** np.arange(len(paid)) @ paid == pytest.approx(-2 * 0.75)


@pytest.mark.parametrize("mazes", [None, [SMALL, "standard"]])
def test_in_ubuild_a_step_towards_the_goal_pays(mazes):
    batch = BatchedEnv(UBuild(red_die=["ignore"], blue_die=[2]), 8, mazes=mazes, shaping=1)
    batch.reset(seed=1)
    rewards = batch.step(batch.bot_actions("easy")).rewards
    assert (rewards[:, 0] > 0).all() and (rewards[:, 1] < 0).all()


@pytest.mark.parametrize("bad", [{"shaping": -1}, {"shaping": "yes"}, {"shaping": np.nan}, {"discount": 1.5}])
def test_bad_numbers_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        BatchedEnv(Shakin(), 1, **bad)
