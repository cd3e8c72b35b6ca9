"""What a screen asks of a state: what to offer, why not, and what the dice show."""

import random

import pytest

from sorrybox import Maze, Shakin, UBuild
from sorrybox.games.colors import COLORS
from sorrybox.support.catalogue import english
from sorrybox.support.errors import simply
from tests.games.mazes import random_game, standard
from tests.games.scenes import play, wandering
from tests.tables.devices import TINY_MAZE

GAMES = [Shakin(3), UBuild(), *(random_game(random.Random(seed)) for seed in range(4))]
AROUND_B2 = ["a2-b2", "b1-b2", "b2-b3", "b2-c2"]
PAWNS = [f"move {color} {pawn}" for color in COLORS for pawn in ("large", "small1", "small2")]
# Red's large pawn stands before its own wall of the SORRY! space, and is to roll.
TO_D5 = (
    "roll 3 wall; move red large b3; end; roll 2 wall; move yellow large d6; end; "
    "roll 4 wall; move red large b5; end; roll 1 wall; end; "
    "roll 2 wall; move red large d5; end; roll 1 wall; end"
)


def for_a_child(refusal):
    return english(simply(refusal.message))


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
            assert refusal is None or for_a_child(refusal).endswith((".", "!"))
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
    assert (refusal.rule, for_a_child(refusal)) == (rule, sentence)


@pytest.mark.parametrize(
    ("start", "roll", "goal", "words"),
    [
        ("b3", "roll 1 wall", "sorry", "A yellow wall is in the way."),
        ("b3", "roll 5 wall", "sorry", "A yellow wall is in the way."),
        ("b2", "roll 1 wall", "c2", "A white wall is in the way."),
        ("b2", "roll 1 wall", "d2", "That is too far."),
        ("b2", "roll 1 ignore", "d2", "That is too far."),
    ],
)
def test_a_move_is_refused_for_its_real_obstacle(start, roll, goal, words):
    turns = f"roll 3 wall; move red large {start}; end", "roll 1 wall; move yellow large e6; end", roll
    refusal = play(UBuild(), *turns).objection(f"move red large {goal}")
    assert for_a_child(refusal).startswith(words)
    assert (refusal.rule, str(refusal)[:11]) == ("too_far", "the way to ")


@pytest.mark.parametrize(
    ("white", "gesture", "words", "slots"),
    [
        (["b2-c2"], "move red large d2", "That is too far. You have to go round a wall.", ["b2-c2"]),
        ([], "move red large d2", "That is too far. You don't have enough steps.", [None]),
        (AROUND_B2, "move red large d2", "Walls shut off every way there.", ["b2-c2"]),
        (AROUND_B2, "move red large", "Walls shut that pawn in.", AROUND_B2),
    ],
)
def test_a_wall_that_makes_the_way_long_or_shuts_it_is_named_for_shaking(white, gesture, words, slots):
    state = UBuild(maze=standard(white=white)).arrange({"pawns": {"red": {"large": "b2"}}})
    refusal = state.apply("roll 1 wall").objection(gesture)
    assert for_a_child(refusal) == words
    assert refusal.message["facts"]["obstacle"]["facts"].get("slot") in slots


def test_a_barricade_on_your_own_wall_is_called_one():
    game = UBuild(barricades=True)
    state = play(game, TO_D5, "roll 1 wall; wall a2-a3 d4-d5")
    assert for_a_child(state.objection("move red large sorry")).startswith("A barricade is in the way.")


@pytest.mark.parametrize("game", GAMES[1:], ids=range(1, len(GAMES)))
def test_steps_are_left_just_while_they_can_be_used(game):
    for state, _ in wandering(game, random.Random(3), 150):
        found, view = state.choices(), state.view()
        if view["phase"] != "play":
            continue
        assert view["pips"] >= max((move["cost"] for move in found["moves"]), default=0)
        assert found["moves"] or found["walls"] or not view["pips"]
        for claw in found["claws"][:1]:
            after = play(state, claw["action"])
            assert found["red_ends_moving"] == bool(found["moves"] and not after.view()["pips"])


def test_steps_that_no_pawn_can_use_are_not_left():
    assert play(UBuild(), "roll 5 wall; move red large b3").view()["pips"] == 0
    assert play(UBuild(), TO_D5, "roll 5 wall; move red large sorry").view()["pips"] == 4
    walled_in = UBuild(maze=standard(white=["a1-b1", "a1-a2"]))
    assert [play(walled_in, f"roll 6 {red}").view()["pips"] for red in ("wall", "claw")] == [6, 0]


@pytest.mark.parametrize(
    ("yellow", "gifts"),
    [
        ("move yellow large c4", ["claw yellow sorry"]),  # It would tag.
        ("move yellow large sorry", []),  # At Home it would freeze the small pawns.
        ("move yellow large sorry; move yellow large home", []),
        ("move yellow large sorry; move yellow small1 home; move yellow small2 home", ["claw yellow home"]),
        (
            "move yellow large sorry; move yellow large a2",
            [],
        ),  # SORRY! is nearer to Home, but easier to shut.
    ],
)
def test_a_claw_that_only_helps_its_prey_is_a_gift(yellow, gifts):
    turns = "roll 6 wall; move red large b1; end", f"roll 12 wall; {yellow}; end", "roll 12 claw"
    assert play(UBuild(maze=TINY_MAZE, blue_die=[6, 12]), *turns).choices()["gifts"] == gifts


def test_a_pawn_that_is_walled_in_is_stuck():
    state = play(UBuild(maze=standard(white=["a1-b1", "a1-a2"])), "roll 6 wall")
    refusal = state.objection("move red large")
    assert (refusal.rule, for_a_child(refusal)) == ("stuck", "Walls shut that pawn in.")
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
