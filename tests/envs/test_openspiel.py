import copy
import json
import pickle
import random
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.observation import make_observation

from sorrybox import IllegalActionError, Maze, Shakin, UBuild, win_chances
from sorrybox.envs import openspiel
from sorrybox.envs.encoding import Encoding
from tests.envs.variants import SMALL, WALLED_IN, both_games, every_game


def walk(game, rng, steps):
    """One state, stepped at random."""
    state = game.new_initial_state()
    for _ in range(steps):
        if not state.is_terminal():
            yield state
            state.apply_action(rng.choice(state.legal_actions()))


def lifting():
    state = openspiel.load(UBuild()).new_initial_state()
    for name in "roll 3 wall", "lift a2-a3":
        state.apply_action(state.string_to_action(name))
    return state


@every_game
def test_openspiels_own_checks_pass(game):
    pyspiel.random_sim_test(openspiel.load(game, max_turns=8), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "game",
    [Shakin(2), Shakin(4), UBuild(maze=SMALL, blue_die=[12], red_die=["ignore", "claw"]), WALLED_IN],
    ids=repr,
)
def test_openspiels_own_checks_pass_through_to_a_win(game):
    returns = []
    pyspiel.random_sim_test(
        openspiel.load(game),
        num_sims=1,
        serialize=True,
        verbose=False,
        state_checker_fn=lambda state: returns.append(state.returns()),
    )
    assert max(returns[-1]) == 1


@every_game
def test_our_bots_play_whole_games_as_openspiel_bots(game):
    state = openspiel.load(game).new_initial_state()
    returns = pyspiel.evaluate_bots(state, [openspiel.bot("normal", seat) for seat in range(game.players)], 1)
    assert returns[state.game_state.winner] == 1
    assert sum(returns) == pytest.approx(0)


def test_a_bot_places_a_wall_that_it_did_not_lift():
    state = lifting()
    assert openspiel.bot("easy").step(state) in state.legal_actions()


@both_games
def test_chance_nodes_have_the_engines_odds(game):
    nodes = 0
    for state in walk(openspiel.load(game), random.Random(1), 40):
        if state.is_chance_node():
            odds = {state.action_to_string(outcome): chance for outcome, chance in state.chance_outcomes()}
            assert odds == state.game_state.chance_outcomes()
            assert max(state.legal_actions()) < state.get_game().max_chance_outcomes()
            nodes += 1
    assert nodes > 3


def test_the_last_chance_id_is_the_last_roll_of_every_die_in_the_box():
    game = openspiel.load(Shakin())
    last = game.max_chance_outcomes() - 1
    assert game.new_initial_state().action_to_string(last) == "roll ........ blank"


@both_games
def test_tensors_and_actions_are_the_shared_encoding(game):
    encoding, lifted = Encoding(game), None
    for state in walk(openspiel.load(game), random.Random(2), 60):
        last = state.full_history()[-1] if state.history() else None
        lifted = last.action if last and "lift" in state.action_to_string(last.player, last.action) else None
        for seat in range(game.players):
            assert state.observation_tensor(seat) == encoding.observe(state.game_state, seat, lifted).tolist()
        if not state.is_chance_node():
            assert state.legal_actions_mask() == encoding.mask(state.game_state, lifted).tolist()


def test_observations_come_as_named_sections_and_as_strings():
    state = lifting()
    for seen in make_observation(state.get_game()), make_observation(state.get_game(), params={}):
        seen.set_from(state, 0)
        assert np.argwhere(seen.dict["lifted"]).tolist() == [[1, 1, 0]]
    assert "the wall from a2-a3" in state.observation_string(0)
    assert "pips_left=[3, 3, 3]" in state.observation_string(0)
    assert state.information_state_string(0) == state.history_str()


@both_games
def test_the_cap_ends_the_game_with_no_winner(game):
    *_, state = walk(openspiel.load(game, max_turns=2), random.Random(1), 50)
    assert state.is_terminal()
    assert state.returns() == [0, 0, 0]
    with pytest.raises(IllegalActionError, match="over"):
        state.apply_action(0)


@pytest.mark.parametrize(
    "duplicate", [lambda state: state.clone(), copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]
)
def test_a_copy_keeps_a_lifted_wall_and_goes_its_own_way(duplicate):
    state = lifting()
    twin = duplicate(state)
    assert (str(twin), twin.history()) == (str(state), state.history())
    twin.apply_action(twin.string_to_action("place e5-f5"))
    assert "e5-f5" in twin.game_state.view()["white"]
    assert "In hand" in str(state)
    assert (state.lifted, twin.lifted) == (state.history()[-1], None)


@pytest.mark.parametrize("form", ["path", "toml", "json"])
def test_a_maze_is_a_parameter_that_outlives_its_file(form, tmp_path):
    maze, path = Maze.from_data(SMALL), tmp_path / "a, (b).toml"
    maze.save(path)
    written = {"path": str(path), "toml": maze.dumps(), "json": json.dumps(SMALL)}[form]
    parameters = {"maze": written, "colors": "green, red,blue", "blue_die": "3", "red_die": "wall claw"}
    game = pyspiel.load_game("python_sorrybox_ubuild", parameters | {"claw_chance": 1.0, "fast": True})
    path.unlink()
    meant = UBuild(
        None, ["green", "red", "blue"], maze, fast=True, blue_die=[3], red_die=["wall", "claw"], claw_chance=1
    )
    for again in game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
        assert again.new_initial_state().game_state == meant.start()


def test_a_mazes_own_dice_count_unless_others_are_given():
    path = str(Path(__file__).parents[1] / "data" / "maze-format-2.toml")
    for dice in ({}, {"claw_chance": 0.125}):
        game = pyspiel.load_game("python_sorrybox_ubuild", {"maze": path, **dice})
        assert game.new_initial_state().game_state.game == UBuild(maze=path, **dice)
    assert UBuild(maze=path).blue_die != UBuild().blue_die


def test_a_game_string_takes_lists_with_semicolons():
    game = pyspiel.load_game("python_sorrybox_shakin(colors=blue;green;red,max_turns=9)")
    assert (game.num_players(), game.max_game_length(), game.max_chance_nodes_in_history()) == (3, 9, 9)


@pytest.mark.parametrize(
    ("parameters", "complaint"),
    [
        ({"players": 5}, "players"),
        ({"players": 2, "colors": "red,blue,green"}, "colors lists 3"),
        ({"blue_die": "1,x"}, "blue_die"),
        ({"maze": "{"}, "maze"),
        ({"maze": "missing.toml"}, "missing.toml"),
        ({"max_turns": 0}, "max_turns"),
    ],
)
def test_a_bad_parameter_is_named(parameters, complaint):
    with pytest.raises(ValueError, match=complaint):
        pyspiel.load_game("python_sorrybox_ubuild", parameters)


def test_an_illegal_action_or_outcome_is_refused():
    state = openspiel.load(Shakin()).new_initial_state()
    for outcome in 0, 10**6:
        with pytest.raises(IllegalActionError):
            state.apply_action(outcome)
    with pytest.raises(IllegalActionError, match="placed first"):
        lifting().apply_action(0)
    assert state.history() == []


def test_openspiels_learning_environment_accepts_it():
    step = rl_environment.Environment(openspiel.load(UBuild())).reset()
    assert len(step.observations["info_state"][0]) == Encoding(UBuild()).size


def test_states_that_are_drawn_alike_but_play_differently_have_their_own_str():
    def after(move, large, small1):
        start = UBuild().arrange({"pawns": {"red": {"large": large, "small1": small1}}, "tagged": ["red"]})
        return openspiel.load(UBuild()).new_initial_state(start.apply("roll 3 ignore").apply(move))

    one, other = after("move red large c1", "d1", "a3"), after("move red small1 a3", "c1", "a4")
    assert str(one.game_state) == str(other.game_state)
    assert one.legal_actions() != other.legal_actions()
    assert str(one) != str(other)
    assert one.observation_string(0) != other.observation_string(0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_with_the_roll_as_a_decision_the_learning_environment_plays_every_game(players):
    game = pyspiel.load_game("python_sorrybox_shakin_v1", {"players": players})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    table, bot = rl_environment.Environment(game), openspiel.bot("normal", 1)
    table.seed(1)
    for _ in range(20):
        step = table.reset()
        while not step.last():
            step = table.step([bot.step(table.get_state)])
        assert max(step.rewards) == 1


def test_only_the_roll_is_legal_before_the_dice_are_thrown():
    game = pyspiel.load_game("python_sorrybox_shakin_v1(max_turns=1)")
    state = game.new_initial_state()
    assert (state.current_player(), state.legal_actions(), state.chance_outcomes()) == (0, [0], [])
    with pytest.raises(IllegalActionError):
        state.apply_action(1)
    shaking = pickle.loads(pickle.dumps(state.child(0)))
    assert shaking.is_chance_node() and str(shaking) != str(state)
    assert shaking.child(shaking.string_to_action("roll .... blank")).is_terminal()


def test_openspiels_value_iteration_agrees_with_win_chances(monkeypatch):
    # It imports a solver that only games of simultaneous moves use, and that OpenSpiel doesn't install.
    monkeypatch.setitem(sys.modules, "cvxpy", Mock())
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("python_sorrybox_shakin_v1")
    values = value_iteration(game, depth_limit=-1, threshold=1e-9, cyclic_game=True)
    states, waiting = {}, [Shakin().start()]
    while waiting:
        if states.setdefault(str(state := waiting.pop()), state) is state:
            waiting += map(state.apply, [*state.legal_actions(), *state.chance_outcomes()])
    assert values.keys() == states.keys()
    worst = max(abs((values[key] + 1) / 2 - win_chances(state)[0]) for key, state in states.items())
    print(f"{len(states)} states; the greatest difference is {worst:.1e}")
    assert worst < 1e-4
