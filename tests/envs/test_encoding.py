import hashlib
import random
import subprocess
import sys

import numpy as np
import pytest

from sorrybox import IllegalActionError, Shakin, UBuild, bot
from sorrybox.envs.encoding import Encoding
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.squares import slot_name
from tests.envs.variants import GAMES, SMALL, any_legal, both_games, every_game, played, wander


def offered(encoding, state):
    """The masks' choices, in the game's notation, with each lift followed by each of its places."""
    for action in np.flatnonzero(encoding.mask(state)):
        name = encoding.name(state.player, action)
        if name.startswith("lift"):
            places = np.flatnonzero(encoding.mask(state, action))
            assert len(places), f"{name} leads nowhere"
            yield from (f"wall {name[5:]} {encoding.name(state.player, place)[6:]}" for place in places)
        else:
            yield name


@every_game
def test_masks_offer_exactly_the_engines_choices(game):
    encoding = Encoding(game)
    decisions = [state for state in wander(game, random.Random(1), 70) if state.legal_actions()]
    assert decisions
    for state in decisions:
        assert sorted(offered(encoding, state)) == sorted(state.legal_actions())


@pytest.mark.parametrize(("barricades", "free"), [(False, 0), (False, 1), (True, 0), (True, 1)])
def test_a_wall_with_nowhere_to_go_cannot_be_lifted(barricades, free):
    plan = Maze.from_data(SMALL).plan
    colored = {slot for walls in plan.walls for slot in walls}
    room = sorted(plan.slots() - colored)
    room = [*room, *colored, *room] if barricades else room
    white = list(map(slot_name, room[free:]))
    state = played(UBuild(maze=SMALL | {"white": white}, barricades=barricades), "roll 1 wall")
    assert sorted(offered(Encoding(state.game), state)) == sorted(state.legal_actions())


@every_game
def test_different_states_look_different_from_every_seat(game):
    encoding, states = Encoding(game), set(wander(game, random.Random(2), 250))
    for seat in range(game.players):
        observations = np.array([encoding.observe(state, seat) for state in states])
        assert len(set(map(bytes, observations))) == len(states)
        assert (observations >= 0).all()
        assert (observations <= encoding.high).all()


def test_the_sections_of_a_ubuild_observation():
    game = UBuild(fast=True)
    state = played(game, "roll 4 wall", "move red large b1")
    encoding = Encoding(game)
    lift, _ = encoding.ids(state, "wall a2-a3 e5-f5")
    mine, theirs = (encoding.split(encoding.observe(state, seat, lift)) for seat in (0, 1))
    assert np.argwhere(mine["pawns"][0, 0]).tolist() == [[0, 1]]
    assert np.argwhere(theirs["pawns"][1, 0]).tolist() == [[5, 4]]
    assert np.argwhere(mine["lifted"]).tolist() == [[1, 1, 0]]
    assert np.argwhere(theirs["lifted"]).tolist() == [[1, 3, 5]]
    assert mine["white_walls"].sum() == 11
    assert [mine[name].sum() for name in ("colored_walls", "own_walls", "sorry", "unused_homes")] == [
        12,
        6,
        4,
        2,
    ]
    lists = {name: values.tolist() for name, values in mine.items() if values.ndim == 1}
    assert lists == {
        "player": [1, 0],
        "phase": [0, 1, 0, 0],
        "blue_die": [4],
        "red_die": [1, 0, 0],
        "pips_left": [3, 3, 3],
        "moved": [1, 0, 0],
        "moving_color": [1, 0],
        "red_played": [0],
        "moving_over": [0],
        "tagged": [0, 0],
        "started": [0, 0],
        "variants": [0, 1],
    }
    assert theirs["player"].tolist() == theirs["moving_color"].tolist() == [0, 1]


def test_a_claw_attempt_and_the_tag_that_it_gives_are_observed():
    encoding = Encoding(UBuild())
    state = played(encoding.game, "roll 1 claw", "claw yellow sorry")
    assert encoding.split(encoding.observe(state))["claw"].tolist() == [[0, 0], [0, 1]]
    assert encoding.split(encoding.observe(state.apply("held"), 1))["tagged"].tolist() == [1, 0]


def test_a_shakin_observation_counts_seats_from_the_left():
    encoding = Encoding(Shakin(3))
    state = played(encoding.game, "roll RRBY blank", "roll B.... sorry")
    seen = {name: values.tolist() for name, values in encoding.split(encoding.observe(state)).items()}
    assert seen == {"start": [4, 5, 0], "home": [1, 0, 2], "player": [1, 0, 0], "phase": [0, 1, 0]}
    assert encoding.mask(state).tolist() == [0, 0, 1]
    assert [encoding.name(1, action) for action in range(3)] == ["roll", "take yellow", "take red"]


def test_every_colour_sees_the_standard_maze_alike():
    colors = ["red", "blue", "yellow", "green"]
    starts = [played(UBuild(colors=colors[first:] + colors[:first]), "roll 6 wall") for first in range(4)]
    assert len({Encoding(state.game).observe(state).tobytes() for state in starts}) == 1
    assert len({Encoding(state.game).mask(state).tobytes() for state in starts}) == 1


@pytest.mark.parametrize(
    ("name", "actions", "size", "digest"),
    [
        ("shakin-4", 4, 15, "75927e2b388d"),
        ("ubuild-2", 255, 750, "91c801616218"),
        ("ubuild-two-sets-barricades-fast", 365, 1192, "d44db3852b6b"),
    ],
)
def test_version_0_of_the_encoding_stays_as_it_is(name, actions, size, digest):
    """Trained policies depend on it. A change needs a new VERSION."""
    encoding, seen = Encoding(GAMES[name]), hashlib.sha256()
    for state in wander(GAMES[name], random.Random(0), 150):
        seen.update(encoding.observe(state).tobytes() + encoding.mask(state).tobytes())
    assert (encoding.actions, encoding.size, seen.hexdigest()[:12]) == (actions, size, digest)


@both_games
def test_a_policy_on_ids_plays_the_games_own_actions(game):
    encoding, rng, chooser = Encoding(game), random.Random(3), bot("random", 3)
    for state in wander(game, rng, 120):
        if state.legal_actions():
            choice = chooser.choose(state)
            script = iter(encoding.ids(state, choice))
            assert encoding.choose(state, lambda observation, mask, script=script: next(script)) == choice
            assert encoding.choose(state, lambda _, mask: any_legal(mask, rng)) in state.legal_actions()


def test_a_batch_of_observations_splits_too():
    encoding = Encoding(UBuild())
    assert encoding.split(np.zeros((7, encoding.size)))["pawns"].shape == (7, 2, 3, 6, 6)


def test_misuse_is_refused_before_it_reaches_a_kernel():
    encoding = Encoding(UBuild())
    rolled = played(encoding.game, "roll 1 wall")
    for misuse, complaint in [
        (lambda: Encoding("ubuild"), "expected a sorrybox.Shakin or sorrybox.UBuild"),
        (lambda: encoding.observe(UBuild(4).start()), "this encoding is for"),
        (lambda: encoding.observe(rolled, seat=-1), "seat: expected 0 to 1"),
        (lambda: encoding.mask(rolled, lifted=0), "not the id of a lift"),
        (lambda: encoding.ids(encoding.game.start(), "roll 1 wall"), "chance outcome"),
        (lambda: encoding.choose(encoding.game.start(), lambda *_: 0), "nothing to choose"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            misuse()
    with pytest.raises(IllegalActionError, match="must leave Home"):
        encoding.choose(rolled, lambda *_: 0)


_WITHOUT_EXTRAS = """
import importlib, sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "open_spiel", "distributed", "PIL"]))
import sorrybox.envs.batched
for module in "pettingzoo", "gymnasium", "openspiel":
    try:
        importlib.import_module(f"sorrybox.envs.{module}")
    except ImportError as error:
        print(error)
from sorrybox.cli.app import app
app(["simulate", "shakin", "--scheduler", "inproc://unused"])
"""


def test_a_missing_extra_is_named_with_its_install_command():
    run = subprocess.run([sys.executable, "-c", _WITHOUT_EXTRAS], capture_output=True, text=True, timeout=300)
    advice = [line.partition("install it with: ")[2] for line in (run.stdout + run.stderr).splitlines()]
    extras = ["pettingzoo", "pettingzoo", "openspiel", "dask"]
    assert list(filter(None, advice)) == [f'pip install ".[{extra}]"' for extra in extras]
    assert run.returncode == 2
