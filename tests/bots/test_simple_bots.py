import pickle
import random
from collections import Counter

import pytest

import sorrybox
from sorrybox import Shakin, UBuild
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.games.mazes import open_maze, random_game
from tests.games.scenes import play

SIMPLE = ["random", "easy", "normal"]


def choices(name, state, seeds=60):
    return {sorrybox.bot(name, seed).choose(state) for seed in range(seeds)}


@pytest.mark.parametrize("seed", range(25))
def test_every_bot_plays_legally_from_any_decision_of_any_game(seed):
    rng = random.Random(seed)
    state, bots = random_game(rng).start(), [sorrybox.bot(name, seed) for name in SIMPLE]
    for _ in range(200):
        if state.is_chance:
            state = state.apply(state.sample(rng))
        elif not state.is_over:
            chosen = [bot.choose(state) for bot in bots]
            assert set(chosen) <= set(state.legal_actions())
            state = state.apply(rng.choice(chosen))


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_bots_finish_in_any_maze(name):
    for seed in range(60):
        game = random_game(random.Random(seed))
        assert simulate(Match(game, (name,) * game.players, seed), 5).capped == 0, game


@pytest.mark.parametrize("name", ["easy", "normal"])
@pytest.mark.parametrize("red_die", [["wall"], ["ignore"], ["claw", "claw", "ignore"]])
@pytest.mark.parametrize("two_sets", [False, True])
def test_bots_behind_two_lines_of_barricades_get_out(name, red_die, two_sets):
    around = ["a1-a2", "a1-a2", "a1-b1", "b1-b2", "b1-c1", "f5-f6", "f5-f6", "e6-f6", "e5-e6", "d6-e6"]
    game = UBuild(maze=open_maze(*around), red_die=red_die, blue_die=[1], two_sets=two_sets, claw_chance=0)
    assert simulate(Match(game, (name, name), 1), 10).capped == 0


def test_random_picks_each_legal_action_equally_often():
    state, bot = (
        play(UBuild(maze=open_maze("a2-a3", "b2-c2"), barricades=True), "roll 3 wall"),
        sorrybox.bot("random", 1),
    )
    seen = Counter(bot.choose(state) for _ in range(200 * len(state.legal_actions())))
    assert seen.keys() == set(state.legal_actions())
    assert 140 < min(seen.values()) <= max(seen.values()) < 260


def test_easy_races_by_the_shortest_way_and_leaves_walls_and_the_claw_alone():
    state = play(UBuild(blue_die=[10]), "roll 10 claw")
    assert choices("easy", state) == {"move red large sorry"}
    for number in range(10):
        *_, actions = Match(UBuild(), ("easy", "easy"), 1).play_in_python(number)
        assert {action.split()[0] for action in actions} == {"roll", "move", "end"}


def test_normal_claws_a_leader_back_but_never_to_a_win():
    game, wait = UBuild(blue_die=[1, 12]), "roll 1 claw; move yellow large e6"
    assert choices("normal", play(game, "roll 12 ignore; move red large d5; end", wait)) == {"claw red home"}
    nearly = play(game, "roll 12 ignore; move red large sorry; move red small1 home; end", wait, "end")
    nearly = play(nearly, "roll 12 ignore; move red small2 home; end", "roll 1 claw; move yellow large d6")
    assert choices("normal", nearly) == {"end"}


def test_normal_opens_its_own_way_before_it_moves():
    (wall,) = {
        action.split()[1]
        for action in choices("normal", play(UBuild(maze=open_maze("a1-b1")), "roll 3 wall"))
    }
    assert wall == "a1-b1"


def test_normal_wins_85_percent_against_easy():
    assert simulate(Match(UBuild(), ("normal", "easy"), seed=1, rotate=True), 2000).wins[0] >= 1700


def test_in_shakin_easy_robs_anyone_and_normal_the_leader():
    state = play(Shakin(3), "roll R... blank", "roll BBB. blank", "roll .... sorry")
    assert choices("easy", state) == {"take red", "take blue"}
    assert choices("normal", state) == {"take blue"}


def test_a_seeded_bot_repeats_itself_and_can_be_pickled():
    state, bot = play(UBuild(), "roll 3 wall"), sorrybox.bot("random", seed=-(2**70))
    twins = [sorrybox.bot("random", seed=-(2**70)), pickle.loads(pickle.dumps(bot))]
    chosen = [bot.choose(state) for _ in range(9)]
    assert len(set(chosen)) > 1
    assert [[twin.choose(state) for _ in range(9)] for twin in twins] == [chosen, chosen]


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="did you mean 'normal'"):
        sorrybox.bot("norml")
    with pytest.raises(ValueError, match="chance step"):
        sorrybox.bot("easy").choose(Shakin().start())


def test_normal_plays_as_released_when_one_of_two_sets_gets_home_in_its_first_turn():
    match = Match(random_game(random.Random(51)), ("normal", "normal"), seed=51)
    assert match.play(5, 1).tolist() == [(0, 5, 28)]
