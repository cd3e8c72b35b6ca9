"""A beginner's cues, and the lessons that are played by them."""

import random
from itertools import pairwise

import pytest

import sorrybox
from sorrybox.tables.cues import cues_for
from sorrybox.tables.exercise import Attempt, exercise_named
from sorrybox.tables.lessons import LESSONS
from tests.tables.devices import TINY_MAZE, refused

STANDARD = sorrybox.UBuild(2)
GAMES = [
    STANDARD,
    sorrybox.UBuild(4, barricades=True, fast=True),
    sorrybox.UBuild(2, two_sets=True, maze="pocket"),
    sorrybox.UBuild(3, maze="labyrinth"),
    sorrybox.Shakin(3),
]


def tiny(roll, tagged=("red",), white=(), **red):
    game = sorrybox.UBuild(2, maze=TINY_MAZE | {"white": list(white)})
    return game.arrange({"pawns": {"red": red}, "tagged": list(tagged)}).apply(f"roll {roll}")


def followed(attempt):
    """The attempt once its cues have been followed to the end, and how many taps on them that took."""
    actions = 0
    while attempt.outcome is None:
        attempt, actions = attempt.play(cues_for(attempt.live.state)["next"]), actions + 1
    return attempt, actions


def test_the_first_footprints_lead_over_her_own_walls_to_the_far_side():
    (trail,) = cues_for(STANDARD.start())["trails"]
    maze = STANDARD.maze.to_data()
    slots = ["-".join(sorted(sides)) for sides in pairwise(trail["squares"])]
    assert (trail["squares"][0], len(slots), trail["wall"]) == (maze["red"]["home"], 10, None)
    assert trail["squares"][-1] in maze["sorry"]
    assert {slots[0], slots[-1]} <= set(maze["red"]["walls"])


def test_the_large_pawn_comes_home_last():
    cues = cues_for(tiny("1 wall", large="a2", small1="c1", small2="home"))
    assert cues["next"] == "move red small1 b1"
    assert [trail["best"] for trail in cues["trails"] if trail["pawn"] == "large"] == [None]


def test_a_large_pawn_at_home_takes_one_step_to_thaw_the_small_ones():
    state = tiny("5 wall", large="home")
    assert state.details(cues_for(state)["next"])["cost"] == 1


def test_a_wall_that_shuts_her_in_is_marked_and_moved_first():
    state = tiny("2 wall", tagged=(), white=["b1-b2"], large="b1")
    cues = cues_for(state)
    assert cues["trails"][0]["wall"] == "b1-b2"
    assert cues_for(state.apply(cues["next"]))["next"] == "move red large sorry"


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_whoever_follows_the_cues_plays_legally_along_unbroken_trails_and_finishes(game):
    for seed, against_rivals in enumerate([True, True, True, False]):
        state, rng = game.start(), random.Random(seed)
        for _ in range(3000):
            if state.is_over:
                break
            cues = cues_for(state, against_rivals=against_rivals)
            if not against_rivals and cues["next"].startswith(("wall", "claw")):
                assert cues["next"].startswith("wall")
                assert any(trail["wall"] for trail in cues["trails"])
            for squares in (trail["squares"] for trail in cues["trails"]):
                apart = [
                    {one, other}
                    for one, other in pairwise(squares)
                    if abs(ord(one[0]) - ord(other[0])) + abs(int(one[1]) - int(other[1])) != 1
                ]
                assert len(squares) > 1
                assert all(pair <= set(game.maze.to_data()["sorry"]) for pair in apart)
            assert cues["next"] not in state.choices().get("gifts", [])
            state = state.apply(state.sample(rng) if state.is_chance else cues["next"])
        assert state.is_over


@pytest.mark.parametrize("name", LESSONS)
def test_the_cues_finish_each_lesson_in_a_few_taps(name):
    attempt, actions = followed(Attempt.after(exercise_named(f"lesson/{name}")))
    assert attempt.outcome.solved
    assert 3 <= actions <= 7


@pytest.mark.parametrize("name", LESSONS)
def test_the_cues_bring_back_a_child_who_has_wandered(name):
    rng = random.Random(name)
    for _ in range(15):
        attempt = Attempt.after(exercise_named(f"lesson/{name}"))
        for _ in range(rng.randrange(1, 8)):
            state = attempt.live.state
            # Carrying a rival's last pawn Home ends the game, and so the lesson.
            harmless = [action for action in state.legal_actions() if action != "claw yellow home"]
            attempt = attempt if attempt.outcome else attempt.play(rng.choice(harmless or ["roll"]))
        assert followed(attempt)[0].outcome.solved, [step.action for step in attempt.live.steps]


def test_a_refusal_names_the_wall_in_the_way():
    state = exercise_named("lesson/tag").start.apply("roll 1 wall")
    assert state.objection("move red large sorry").message["facts"]["obstacle"]["facts"]["slot"] == "b2-b3"


@pytest.mark.anyio
async def test_cues_are_given_only_when_asked_for_and_for_the_version_seen(home):
    host = await home.create(maze=TINY_MAZE)
    table = await host.ask("watch")
    assert "trails" not in str(table)
    assert (await host.ask("cues", version=table["version"]))["trails"][0]["squares"] == ["a1", "b1", "b2"]
    assert (await refused(host.ask("cues", version=table["version"] + 1))).code == "stale"
    assert (await host.call("exercise_cues", exercise="lesson/tag", actions=[]))["next"] == "roll"


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("rival", "settings", "verb"),
    [("human", {}, "end"), ("human", {"hints_for": ["red"]}, "claw"), ("easy", {}, "claw")],
)
async def test_among_people_only_a_seat_with_hints_is_led_against_a_rival(home, rival, settings, verb):
    turns = ["roll 1 ignore; move red large b1; end", "roll 6 ignore; move yellow large d2; end"]
    record = f'game = "ubuild"\nturns = {[*turns, "roll 1 claw; move red large b2"]}\n'
    host = await home.imported(record, seats=["human", rival], settings=settings)
    cues = await host.ask("cues", version=(await host.ask("look"))["version"])
    assert (cues["next"].split()[0], cues.get("own_choice", False)) == (verb, verb == "end")
