import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from sorrybox import IllegalActionError, Shakin, UBuild
from sorrybox.envs.batched import BatchedEnv
from sorrybox.envs.gymnasium import VectorEnv
from tests.envs.variants import SMALL, any_legal, both_games

QUICK = UBuild(maze=SMALL, blue_die=[12], red_die=["ignore"])


def legal(seen, rng):
    return [any_legal(mask, rng) for mask in seen["action_mask"]]


@both_games
def test_it_plays_as_a_batch_does_with_bots_in_the_other_seats(game):
    views, batch = VectorEnv(game, 1, ["normal", "easy"], 1, max_turns=14), BatchedEnv(game, 1, 14)
    (seen, _), step, rng, endings = views.reset(seed=1), batch.reset(seed=1), random.Random(1), set()
    for _ in range(12):
        ended = False
        while not ended:
            if (seat := step.players[0]) == 1:
                assert np.array_equal(seen["observation"], step.observations)
                assert np.array_equal(seen["action_mask"], step.masks)
                assert (views.game_state(0), views.lifted(0)) == (batch.game_state(0), batch.lifted(0))
                seen, *ending, info = views.step(actions := legal(seen, rng))
            else:
                actions = batch.bot_actions("normal" if seat == 2 else "easy")
            step = batch.step(actions)
            ended = step.terminated[0] or step.truncated[0]
        if not any(ending[1:]):  # It ended before the agent's first turn.
            seen, *ending, info = views.step([0])
        assert ending == [step.rewards[:, 1], step.terminated, step.truncated]
        assert info["winner"] == batch.winners
        endings.add(bool(step.terminated[0]))
        seen, *ending, _ = views.step([-5])
        assert not np.any(ending)
    assert False in endings


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.filterwarnings("error")
def test_make_vec_gives_it_and_it_answers_in_the_form_of_gymnasiums_own(mode):
    ours = gymnasium.make_vec("sorrybox/ShakinVector-v0", 4, players=3, autoreset_mode=mode)
    theirs = gymnasium.make_vec("sorrybox/Shakin-v0", 4, players=3, vector_kwargs={"autoreset_mode": mode})
    assert isinstance(ours, VectorEnv) and isinstance(theirs, gymnasium.vector.SyncVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    forms = []
    for views in map(RecordEpisodeStatistics, (ours, theirs)):
        (seen, _), rng, keys, seats = views.reset(seed=1), random.Random(1), set(), set()
        for _ in range(40):
            seen, rewards, terminated, truncated, info = views.step(legal(seen, rng))
            assert seen in views.observation_space and seen["action_mask"].any(axis=1).all()
            assert np.array_equal(rewards != 0, terminated)
            for final in info.get("final_obs", np.full(4, None))[terminated] if mode == "SameStep" else ():
                assert ours.encoding.split(final["observation"])["phase"].tolist() == [0, 0, 1]
            keys, seats = keys | set(info) - {"winner", "_winner"}, seats | set(info["seat"])
        forms.append((keys, seats, rewards.dtype, terminated.dtype, truncated.dtype))
    assert forms[0] == forms[1]
    assert "episode" in keys


def test_with_no_autoreset_the_caller_picks_the_rows_to_reset():
    views = VectorEnv(UBuild(), 3, seat=0, autoreset_mode="Disabled")
    actions = legal(views.reset(seed=1)[0], random.Random(1))
    _, rewards, terminated, _, info = views.step([actions[0], 0, actions[2]])
    assert (rewards.tolist(), terminated.tolist()) == ([0, -1, 0], [False, True, False])
    assert "must leave Home" in info["illegal_action"][1]
    with pytest.raises(RuntimeError, match="game 1 has ended"):
        views.step(actions)
    kept = views.game_state(0)
    seen, info = views.reset(options={"reset_mask": terminated, "seat": 1})
    assert (views.game_state(0), info["seat"].tolist()) == (kept, [0, 1, 0])
    assert "illegal_action" not in views.step(legal(seen, random.Random(1)))[-1]
    with pytest.raises(ValueError, match="expected 3 booleans"):
        views.reset(options={"reset_mask": [0, 2]})


def test_a_game_lost_before_the_agents_first_turn_is_reported_by_its_first_step():
    views = VectorEnv(QUICK, 1, seat=1, render_mode="ansi")
    views.reset(seed=1)
    assert "Red wins" in views.render()[0]
    assert views.action_masks().nonzero()[1].tolist() == [0]
    assert views.step([0])[1:3] == (-1, True)


@pytest.mark.parametrize("duplicate", [copy.copy, lambda views: pickle.loads(pickle.dumps(views))])
def test_a_copy_plays_on_alike_against_a_bot_in_python(duplicate):
    views, rng = VectorEnv(Shakin(3), 4, "expert"), random.Random(1)
    seen = views.step(legal(views.reset(seed=1)[0], rng))[0]
    twin = duplicate(views)
    for _ in range(30):
        actions = legal(seen, rng)
        seen, other = views.step(actions)[0], twin.step(actions)[0]
        assert np.array_equal(seen["observation"], other["observation"])


def test_after_an_opponents_failure_only_a_reset_may_follow():
    views = VectorEnv(UBuild(), 2, lambda state: "end", seat=1)
    with pytest.raises(IllegalActionError, match="must leave Home"):
        views.reset(seed=1)
    with pytest.raises(RuntimeError, match="reset"):
        views.step([0, 0])


def test_misuse_is_explained():
    views = VectorEnv(Shakin(), 2)
    for call in lambda: views.step([0, 0]), lambda: views.reset(options={"reset_mask": [True, False]}):
        with pytest.raises(RuntimeError, match="reset"):
            call()
    with pytest.raises(TypeError, match="'shapng'"):
        VectorEnv(Shakin(), 2, shapng=1)
