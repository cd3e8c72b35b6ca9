"""tests/data/pickles-1.pickle was written by the first release."""

import pickle
from pathlib import Path

import pytest

import sorrybox
from sorrybox.envs import batched, pettingzoo

GAME = sorrybox.UBuild(3, barricades=True)
ACTIONS = ["roll 4 wall", "move red large c1"]


@pytest.fixture
def released():
    return pickle.loads((Path(__file__).parent / "data" / "pickles-1.pickle").read_bytes())


def test_games_states_mazes_and_records_load_equal_and_play_on(released):
    record = sorrybox.Record(GAME, ACTIONS, ["Zoë", "Sam", "Bo"])
    assert (released["ubuild"], released["record"]) == (GAME, record)
    assert released["ubuild_state"] == record.states()[-1]
    assert released["ubuild_state"].apply(released["action"]).player == 1
    assert released["shakin"] == sorrybox.Shakin(3)
    assert released["shakin_state"] == sorrybox.Shakin(3).start().apply("roll RB.. blank")
    assert released["shakin_action"].code == released["shakin_state"].read("take red").code
    assert (released["maze"], released["maze"].name) == (sorrybox.Maze.load("pocket"), "Pocket")
    assert released["refusal"].rule == "not_tagged"
    assert str(released["refusal"]).startswith("red's small pawns can't move")


def test_bots_go_on_choosing_as_they_did(released):
    choices = [released[name].choose(released["ubuild_state"]) for name in ("normal", "expert")]
    assert choices == ["wall a2-a3 e6-f6", "wall a2-a3 e4-e5"]


def test_environments_go_on_like_new_ones(released):
    env, batch = pettingzoo.env(GAME), batched.BatchedEnv(GAME, 2)
    env.reset(seed=1)
    batch.reset(seed=1)
    for _ in range(30):
        seen, loaded = env.last()[0], released["pettingzoo"].last()[0]
        assert (seen["observation"] == loaded["observation"]).all()
        for each in (env, released["pettingzoo"]):
            each.step(seen["action_mask"].argmax())
        actions = batch.bot_actions("normal")
        assert (actions == released["batched"].bot_actions("normal")).all()
        batch.step(actions)
        released["batched"].step(actions)
