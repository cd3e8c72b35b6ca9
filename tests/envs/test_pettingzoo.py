import copy
import pickle
import random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from sorrybox import IllegalActionError, Record, Shakin, UBuild, bot
from sorrybox.envs.pettingzoo import env
from tests.envs.variants import WALLED_IN, any_legal, both_games, every_game

# PettingZoo warns of its own convention for masks, unless the environment is on a list of its own games.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each"
)


def started(game, seed=1, **options):
    table = env(game, **options)
    table.reset(seed=seed)
    return table


def finish(table, choose):
    """Each agent's last reward, termination and truncation."""
    endings = {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            assert not seen["action_mask"].any()
            endings[agent] = reward, terminated, truncated
        table.step(None if terminated or truncated else choose(seen["action_mask"]))
    return endings


def as_bot(table, name):
    chooser, plan = bot(name, 1), []

    def choose(mask):
        state = table.game_state
        if not plan:
            plan.extend([0] if state.is_chance else table.encoding.ids(state, chooser.choose(state)))
        return plan.pop(0)

    return choose


def lifting(game):
    table = started(UBuild(**game.options() | {"red_die": ["wall"]}), render_mode="ansi")
    table.step(table.encoding.ids(table.game_state, "wall a2-a3 e5-f5")[0])
    return table


@every_game
def test_pettingzoos_own_checks_pass(game):
    api_test(env(game), num_cycles=60)
    api_test(env(game, max_turns=5), num_cycles=100)
    seed_test(lambda: env(game), num_cycles=25)


@every_game
def test_a_game_played_to_its_end_pays_the_winner(game):
    table = started(game)
    endings = finish(table, as_bot(table, "normal"))
    winner = Record.parse(table.record().dumps()).states()[-1].winner
    loss = -1 / (game.players - 1)
    assert endings == {
        f"player_{seat}": (1 if seat == winner else loss, True, False) for seat in range(game.players)
    }
    assert winner is not None
    assert not table.agents


@both_games
def test_the_cap_truncates_after_exactly_that_many_turns(game):
    table, rng = started(game, max_turns=2), random.Random(1)
    assert set(finish(table, lambda mask: any_legal(mask, rng)).values()) == {(0, False, True)}
    assert sum(action.startswith("roll") for action in table.record().actions) == 2


def test_a_walled_in_pawn_can_still_pass_or_move_a_wall():
    table = started(UBuild(**WALLED_IN.options() | {"red_die": ["wall"]}))
    names = [table.encoding.name(0, action) for action in np.flatnonzero(table.last()[0]["action_mask"])]
    assert sorted(names) == ["end", "lift a1-a2", "lift a1-b1"]
    table.step(0)
    assert table.agent_selection == "player_1"


def test_a_wall_move_is_a_lift_and_then_a_place():
    table = lifting(UBuild())
    assert table.agent_selection == "player_0"
    assert "In hand: the wall from a2-a3" in table.render()
    places = {
        table.encoding.name(0, action): action for action in np.flatnonzero(table.last()[0]["action_mask"])
    }
    assert {name.split()[0] for name in places} == {"place"}
    assert not table.observe("player_1")["action_mask"].any()
    with pytest.raises(IllegalActionError, match="must be placed first"):
        table.step(0)
    table.step(places["place e5-f5"])
    assert table.record().actions[-1] == "wall a2-a3 e5-f5"


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]
)
@pytest.mark.parametrize("begin", [lambda: started(Shakin(3)), lambda: lifting(UBuild(3))])
def test_a_copy_made_mid_game_plays_on_alike_and_apart(begin, duplicate):
    def play_on(table):
        rng = random.Random(5)
        for _ in table.agent_iter(40):
            seen, _, terminated, _, _ = table.last()
            table.step(None if terminated else any_legal(seen["action_mask"], rng))
        return table.record()

    original = begin()
    twin, before = duplicate(original), original.record()
    future = play_on(twin)
    assert original.record() == before != future
    assert play_on(original) == future


@both_games
def test_every_masked_action_is_refused_and_changes_nothing(game):
    table = started(game)
    before = table.game_state
    for action in [*np.flatnonzero(table.last()[0]["action_mask"] == 0), -1, 10**6, None, 0.5, "end"]:
        with pytest.raises(IllegalActionError, match="action"):
            table.step(action)
    assert table.game_state == before


def test_a_refusal_names_the_rule():
    with pytest.raises(IllegalActionError, match=r"action 0 \(end\): .* must leave Home") as refusal:
        started(UBuild()).step(0)
    assert refusal.value.rule == "leave_home"


def test_pettingzoos_wrapper_can_turn_an_illegal_action_into_a_loss():
    table = TerminateIllegalWrapper(env(UBuild()), illegal_reward=-1)
    table.reset(seed=1)
    table.step(0)
    assert table.rewards == {"player_0": -1, "player_1": 0}


def test_a_seed_settles_the_following_games_too():
    def three_games(seed):
        table, games = started(Shakin(), seed), []
        for _ in range(3):
            finish(table, np.argmax)
            games.append(table.record().actions)
            table.reset()
        return games

    assert three_games(1) == three_games(1)
    assert len({*three_games(1), *three_games(2)}) == 6


@both_games
def test_rendering(game, capsys):
    assert started(game, render_mode="ansi").render() == str(started(game).game_state)
    started(game, render_mode="human")
    assert str(started(game).game_state) in capsys.readouterr().out
    table = started(game, render_mode="rgb_array")
    first = table.render()
    finish(table, as_bot(table, "normal"))
    last = table.render()
    assert (first.dtype, first.shape[2], last.shape) == (np.uint8, 3, first.shape)
    assert (first != last).any()
    assert (last == (0xD8, 0x38, 0x2E)).all(axis=2).any(), "no red was painted"


def test_registered_ids_take_the_games_options():
    table = pettingzoo.make("aec", "sorrybox/ubuild-v0", players=3, fast=True, max_turns=9)
    assert (table.game, table.max_turns, str(table)) == (UBuild(3, fast=True), 9, "ubuild_v0")
    assert pettingzoo.make("aec", "sorrybox/shakin_v0").game == Shakin()


def test_misuse_is_explained():
    with pytest.raises(RuntimeError, match="reset"):
        env(Shakin()).step(0)
    with pytest.raises(ValueError, match="max_turns"):
        env(Shakin(), max_turns=0)
    with pytest.raises(ValueError, match="did you mean 'rgb_array'"):
        env(Shakin(), render_mode="rgb")
