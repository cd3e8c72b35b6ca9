import copy
import json
import pickle
import random
from collections import Counter
from xml.etree import ElementTree

import pytest

import sorrybox
from sorrybox import NotationError, Shakin, UBuild
from tests.games.mazes import random_game

GAMES = [Shakin(), Shakin(4), UBuild(), UBuild(two_sets=True, barricades=True), random_game(random.Random(8))]


def states(game):
    state, rng, bot = game.start(), random.Random(1), sorrybox.bot("normal", seed=1)
    while not state.is_over:
        yield state
        state = state.apply(state.sample(rng) if state.is_chance else bot.choose(state))
    yield state


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_states_are_values_that_can_be_stored_and_shown(game):
    seen = list(states(game))
    assert seen == list(states(pickle.loads(pickle.dumps(game))))
    assert seen[0] != seen[1]
    for state in seen[::5] + seen[-1:]:
        twin = pickle.loads(pickle.dumps(state))
        assert (twin, hash(twin), twin.legal_actions()) == (state, hash(state), state.legal_actions())
        assert copy.deepcopy(state) == state
        assert json.loads(json.dumps(state.view())) == state.view()
        assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")
        assert max(map(len, str(state).splitlines())) <= 80
        assert len(str(state).splitlines()) <= 18
        assert sum(state.chance_outcomes().values()) == pytest.approx(int(state.is_chance))
    assert "has won" in repr(seen[-1])


def test_states_games_and_actions_are_immutable():
    state = UBuild().start()
    action = state.sample(random.Random(1))
    state.apply(action)
    assert state == UBuild().start() != UBuild(fast=True).start()
    assert pickle.loads(pickle.dumps(action)).code == action.code
    for thing, name in [(state, "player"), (state, "game"), (state.game, "fast"), (action, "code")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)


def test_the_same_position_by_another_way_is_the_same_state():
    def after(roll):
        return UBuild().start().apply(roll).apply("move red large b1").apply("end")

    assert len({after("roll 1 claw"), after("roll 6 wall")}) == 1


@pytest.mark.parametrize(
    "state",
    [Shakin().start(), UBuild().start(), UBuild().start().apply("roll 1 claw").apply("claw yellow sorry")],
)
def test_samples_follow_the_stated_odds(state):
    rng, draws = random.Random(2), 20_000
    seen = Counter(state.sample(rng) for _ in range(draws))
    assert seen.keys() <= state.chance_outcomes().keys()
    for outcome, chance in state.chance_outcomes().items():
        assert seen[outcome] == pytest.approx(chance * draws, abs=1 + 4.5 * (chance * draws) ** 0.5)


def test_only_a_chance_step_can_be_sampled():
    with pytest.raises(ValueError, match="is_chance"):
        UBuild().start().apply("roll 1 wall").sample(random.Random())


@pytest.mark.parametrize(
    ("game", "typed", "proper"),
    [
        (Shakin(), "  ROLL  .g r R\u00a0Slide ", "roll RRG. slide"),
        (Shakin(), "roll sorry! R\u2026", "roll R... sorry"),
        (Shakin(), "roll bblank", "roll B blank"),
        (Shakin(), "Take  GREEN", "take green"),
        (UBuild(), "roll Ignore Walls 12", "roll 12 ignore"),
        (UBuild(), "WALL A3 \u2013 a2  f5\u2014E5", "wall a2-a3 e5-f5"),
        (UBuild(), "move red small 1 Sorry!", "move red small1 sorry"),
        (UBuild(), "\u200bEnd", "end"),
    ],
)
def test_notation_is_read_leniently(game, typed, proper):
    assert str(game.start().read(typed)) == proper


@pytest.mark.parametrize("game", [Shakin(), UBuild()])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "jump",
        "roll 1 2 wall",
        "wall a1-c1 a2-a3",
        "move red large z9",
        "roll " + "R" * 32 + " blank",
        7,
        None,
    ],
)
def test_malformed_notation_has_its_own_error(game, text):
    with pytest.raises(NotationError):
        game.start().apply(text)


def test_an_action_of_the_other_game_is_refused():
    with pytest.raises(NotationError):
        Shakin().start().apply(UBuild().start().sample(random.Random(1)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 5}, "players: expected a whole number from 2 to 4"),
        ({"players": True}, "players"),
        ({"players": 3, "colors": ["red", "blue"]}, "players is 3, but colors lists 2"),
        ({"colors": ["red", "red"]}, "twice"),
        ({"colors": "red"}, "expected a list"),
        ({"colors": ["red", "yelow"]}, "did you mean 'yellow'"),
        ({"two_sets": True, "players": 4}, "two players"),
        ({"two_sets": True, "colors": ["red", "yellow"]}, "same player"),
        ({"fast": "no"}, "true or false"),
        ({"blue_die": []}, "1 to 12 entries"),
        ({"blue_die": [13]}, "from 1 to 12"),
        ({"red_die": ["wall"] * 13}, "1 to 12 entries"),
        ({"claw_chance": float("nan")}, "from 0 to 1"),
        ({"claw_chance": 1.5}, "from 0 to 1"),
        ({"maze": 6}, "expected a Maze or a path"),
        ({"maze": "missing.toml"}, "missing.toml: can't be read"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        UBuild(**options)


def test_colors_set_the_players_and_their_order():
    assert Shakin(colors=["Green", "red", "blue"]).colors == ("green", "red", "blue")
    assert UBuild(two_sets=True).colors == ("red", "blue")


def test_every_export_loads():
    assert [getattr(sorrybox, name).__name__ for name in sorrybox.__all__] == sorrybox.__all__
