import random

import pytest

from sorrybox import Shakin, UBuild, rollouts
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.games.mazes import random_game
from tests.games.scenes import play, wandering


@pytest.mark.parametrize(("game", "bot", "games"), [(Shakin(3), "random", 5000), (UBuild(3), "normal", 40)])
def test_from_the_start_they_are_the_games_of_simulate(game, bot, games):
    tally = simulate(Match(game, (bot,) * 3, seed=7), games)
    assert rollouts(game.start(), games, bot, seed=7) == (tuple(tally.wins), tally.capped)


def test_a_waiting_take_is_played_first():
    taking = play(Shakin(), "roll RRR. blank", "roll .... sorry")
    taken = taking.apply("take red")
    assert rollouts(taking, 500, seed=1) == rollouts(taken, 500, seed=1)
    assert rollouts(taking, 500, seed=1) != rollouts(taking, 500, seed=2)


def test_a_turn_under_way_is_finished():
    nearly = {"pawns": {"red": {"large": "b1", "small1": "home", "small2": "home"}}, "tagged": ["red"]}
    state = play(UBuild().arrange(nearly), "roll 1 claw")
    assert rollouts(state, 20, "easy").wins == (20, 0)
    assert rollouts(state.apply("claw yellow sorry"), 20, "easy").wins == (20, 0)
    assert rollouts(state.apply("move red large home"), 20).wins == (20, 0)


def test_every_game_is_won_or_capped_from_any_state():
    rng = random.Random(1)
    for _ in range(10):
        for state, _ in wandering(random_game(rng), rng, 30):
            found = rollouts(state, 3, rng.choice(["random", "easy", "normal"]), 1, max_turns=30)
            assert len(found.wins) == state.game.players
            assert min(*found.wins, found.capped) >= 0
    assert rollouts(UBuild().start(), 9, max_turns=1) == ((0, 0), 9)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": -1}, "games: expected a whole number"),
        ({"games": 1.5}, "games: expected a whole number"),
        ({"games": 1, "max_turns": 0}, "max_turns: expected a whole number"),
        ({"games": 1, "bot": "norml"}, "did you mean 'normal'"),
        ({"games": 1, "bot": ["easy"]}, "bot: expected text"),
        (
            {"games": 1, "bot": "expert"},
            "expert can't play rollouts; choose random, easy, normal, level1",
        ),
    ],
)
def test_misuse_is_explained(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        rollouts(Shakin().start(), **arguments)


def test_a_game_is_not_a_state():
    with pytest.raises(TypeError, match="rollouts takes a state"):
        rollouts(Shakin(), 1)
