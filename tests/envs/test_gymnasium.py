import copy
import pickle
import random
from types import SimpleNamespace

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from sorrybox import Shakin, UBuild
from sorrybox.envs.gymnasium import env
from tests.envs.variants import SMALL, any_legal, both_games, every_game


def play_out(view, seen, seed=0):
    rng = random.Random(seed)
    while True:
        seen, reward, terminated, truncated, info = view.step(any_legal(seen["action_mask"], rng))
        assert "illegal_action" not in info
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass(game):
    made = gymnasium.make(f"sorrybox/{type(game).__name__}-v0", **game.options())
    assert made.unwrapped.game == game
    check_env(made.unwrapped)


@every_game
def test_a_game_against_bots_ends_with_the_seats_reward(game):
    view = env(game)
    seen, info = view.reset(seed=1)
    ending = play_out(view, seen)
    winner = view.game_state.winner
    assert ending == (1 if winner == info["seat"] else -1 / (game.players - 1), True, False)
    assert view.record().states()[-1] == view.game_state
    assert view.action_masks().nonzero()[0].tolist() == [0]


def test_the_seat_is_random_unless_given():
    assert {env(Shakin(3)).reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2}
    assert {env(Shakin(3), seat=2).reset(seed=seed)[1]["seat"] for seed in range(5)} == {2}


def test_opponents_sit_leftwards_from_the_agent():
    asked = set()

    def choose(state):
        asked.add(state.player)
        return state.legal_actions()[-1]

    view = env(UBuild(3), ["easy", SimpleNamespace(choose=choose)], seat=1, max_turns=6)
    assert play_out(view, view.reset(seed=1)[0]) == (0, False, True)
    assert asked == {0}


def test_an_opponent_may_be_a_plain_function_but_not_a_class():
    view = env(UBuild(), lambda state: state.legal_actions()[-1], seat=0, max_turns=6)
    assert play_out(view, view.reset(seed=1)[0]) == (0, False, True)
    with pytest.raises(ValueError, match=r"opponents: Hasty is a class; pass a bot, as in Hasty\(\)"):
        env(UBuild(), type("Hasty", (), {"choose": lambda self, state: "end"}))


def test_under_make_vec_a_final_mask_still_offers_an_action():
    views = gymnasium.make_vec("sorrybox/Shakin-v0", 2, wrappers=[gymnasium.wrappers.RecordEpisodeStatistics])
    (seen, _), endings = views.reset(seed=1), 0
    while endings < 4:
        seen, _, terminated, *_ = views.step(seen["action_mask"].argmax(axis=1))
        assert seen["action_mask"].any(axis=1).all()
        endings += terminated.sum()


def test_an_illegal_action_loses_and_says_why():
    view = env(UBuild(), seat=0)
    view.reset(seed=1)
    _, reward, terminated, truncated, info = view.step(0)
    assert (reward, terminated, truncated) == (-1, True, False)
    assert "must leave Home" in info["illegal_action"]
    with pytest.warns(UserWarning, match="call reset"):
        assert view.step(0)[1] == 0


def test_a_game_lost_before_the_agents_first_turn_is_reported_by_its_first_step():
    view = env(UBuild(maze=SMALL, blue_die=[12], red_die=["ignore"]), seat=1)
    seen, _ = view.reset(seed=1)
    assert view.game_state.winner == 0
    assert play_out(view, seen) == (-1, True, False)


@both_games
@pytest.mark.parametrize("duplicate", [copy.copy, lambda view: pickle.loads(pickle.dumps(view))])
def test_a_copy_keeps_the_game_and_the_bots_luck(game, duplicate):
    view = env(game, "random", max_turns=30)
    seen, _ = view.reset(seed=4)
    twin = duplicate(view)
    assert play_out(twin, seen) == play_out(view, seen)
    assert twin.record() == view.record()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"opponents": "norml"}, "did you mean 'normal'"),
        ({"opponents": ["easy"]}, "2 other seats"),
        ({"opponents": 3}, "expected a name"),
        ({"seat": 3}, "seat"),
    ],
)
def test_bad_options_are_explained(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        env(Shakin(3), **options)
