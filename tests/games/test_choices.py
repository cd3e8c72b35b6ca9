"""What a screen asks of a state: what to offer, why not, and what the dice show."""

import random

import pytest

from sorrybox import Maze, Shakin, UBuild
from sorrybox.games.colors import COLORS
from sorrybox.support.catalogue import english
from tests.games.mazes import random_game, standard
from tests.games.scenes import play, wandering

GAMES = [Shakin(3), UBuild(), *(random_game(random.Random(seed)) for seed in range(4))]
PAWNS = [f"move {color} {pawn}" for color in COLORS for pawn in ("large", "small1", "small2")]


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_choices_are_the_legal_actions_in_their_order(game):
    for state, _ in wandering(game, random.Random(1), 120):
        found = state.choices()
        walls = [f"wall {wall} {slot}" for wall in found["walls"] for slot in found["slots"] if slot != wall]
        drawn = [*found["moves"], *found["claws"], *found["takes"]]
        assert [*walls, *(each["action"] for each in drawn), *found["others"]] == state.legal_actions()
        assert drawn == [state.details(each["action"]) for each in drawn]


@pytest.mark.parametrize("game", GAMES[1:], ids=range(1, len(GAMES)))
def test_a_piece_is_refused_just_when_no_legal_action_starts_with_it(game):
    for state, action in wandering(game, random.Random(2), 80):
        begun = {legal.rpartition(" ")[0] for legal in state.legal_actions()}
        walls = [f"wall {slot}" for slot in [*state.view()["white"][:3], "a1-a2"]]
        for gesture in [*PAWNS, *walls, *(f"claw {color}" for color in COLORS)]:
            refusal = state.objection(gesture)
            assert (refusal is None) == (gesture in begun)
            assert refusal is None or english(refusal.simple).endswith((".", "!"))
        assert state.objection(action) is None


@pytest.mark.parametrize(
    ("gesture", "rule", "sentence"),
    [
        ("move yellow large", "not_your_pawn", "That pawn belongs to someone else."),
        ("Wall A1-A2", "no_white_wall", "Only white walls can move."),
        ("claw yellow", "wrong_red_face", "The red die shows WALL, not CLAW."),
        ("move red large c1", "too_far", "That is too far. You don't have enough steps."),
        ("wall a1-c3", "notation", "Can't read 'wall a1-c3'; it should look like 'wall a2-a3 e5-f5'."),
    ],
)
def test_an_objection_names_the_rule_and_has_words_for_a_child(gesture, rule, sentence):
    refusal = play(UBuild(), "roll 1 wall").objection(gesture)
    assert (refusal.rule, english(refusal.simple)) == (rule, sentence)


def test_a_pawn_that_is_walled_in_is_stuck():
    state = play(UBuild(maze=standard(white=["a1-b1", "a1-a2"])), "roll 6 wall")
    assert state.objection("move red large").rule == "stuck"
    assert state.objection("wall") is None


def test_no_wall_is_offered_where_every_slot_is_full():
    plan = Maze.load("pocket").plan
    maze = Maze(plan).with_white(plan.slots().difference(*plan.walls), "Full")
    state = play(UBuild(maze=maze), "roll 1 wall")
    assert (state.choices()["walls"], state.choices()["slots"]) == ([], [])
    assert state.objection(f"wall {state.view()['white'][0]}").rule == "wall_stuck"


def test_an_outcome_shows_a_face_of_each_die():
    regular = [("regular", face) for face in ("red", "red", "green", "blank")]
    assert Shakin().start().faces("roll RRG. slide") == [*regular, ("blue", "slide")]
    assert UBuild().start().faces("roll 4 claw") == [("blue", "4"), ("red", "claw")]
    assert play(UBuild(), "roll 4 claw; claw yellow sorry").faces("held") == [("claw", "held")]
