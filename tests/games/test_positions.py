import random
import re
from collections import Counter
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sorrybox
from sorrybox import Shakin, State, UBuild
from sorrybox.games.positions import codes
from tests.games.mazes import open_maze, random_game, standard
from tests.games.oracle import COLORS, all_slots
from tests.games.scenes import play, wandering

SEEDS = st.integers(0, 2**32)
PUBLIC = ("start", "home", "pawns", "white", "tagged")
GRIP = play(
    UBuild(3, barricades=True, claw_chance=1 / 3),
    "roll 4 wall; move red large c1; wall a2-a3 c1-c2; end",
    "roll 6 ignore; move blue large sorry; move blue small1 c5; end",
    "roll 2 claw; move yellow large e6; claw blue home",
)
TAKE = play(Shakin(colors=["green", "red", "blue"]), "roll GG.. blank", "roll RB.. sorry")
VERSION_1 = {
    "ubuild1-C8NNLc7qph3OOfg66whG2tfovGx8hcvTtTb4BwU2JAtlYjpJ"
    "d68f4k4FWF8zaank9oWrOeRSlwm4m2MOFDdHB8W6Sf": GRIP,
    "shakin1-G1xJCVB6b3": TAKE,
}


def any_game(rng):
    if rng.random() < 0.2:
        return Shakin(colors=rng.sample(COLORS, rng.randint(2, 4)))
    game = random_game(rng)
    return UBuild(**game.options() | {"claw_chance": rng.choice([game.claw_chance, rng.random()])})


def states_of(game, rng, steps):
    return [state.apply(action) for state, action in wandering(game, rng, steps)]


def public(state):
    return {key: value for key, value in state.view().items() if key in PUBLIC}


@settings(max_examples=40)
@given(SEEDS)
def test_codes_round_trip_in_any_game_at_any_step(seed):
    rng = random.Random(seed)
    states = states_of(any_game(rng), rng, 300)
    for state in [*states[:6], *rng.choices(states, k=12), states[-1]]:
        assert State.from_code(state.code) == state
        assert quote(state.code, safe="") == state.code


@pytest.mark.parametrize("game", [UBuild(4), Shakin(4)])
def test_a_standard_game_s_codes_are_short_and_all_different(game):
    states = set(states_of(game, random.Random(1), 200))
    assert max(len(state.code) for state in states) <= 100
    assert len({state.code for state in states}) == len(states)


def test_a_game_won_in_its_first_turn_has_a_code():
    game = UBuild(blue_die=[12], maze="pocket", fast=True)
    won = play(game, "roll 12 ignore; move red large sorry; move red small1 home; move red small2 home")
    won = won.apply("move red large home")
    assert (won.winner, State.from_code(won.code)) == (0, won)


def test_the_fullest_maze_has_a_code():
    maze = sorrybox.Maze.load("labyrinth").to_data()
    colored = [slot for color in COLORS for slot in maze[color]["walls"]]
    white = Counter(all_slots(maze["size"], set(maze["sorry"])) * 2) - Counter(colored)
    state = UBuild(maze=maze | {"white": list(white.elements())}).start()
    assert State.from_code(state.code) == state


@pytest.mark.parametrize("code", VERSION_1)
def test_codes_of_version_1_still_open(code):
    assert State.from_code(code) == VERSION_1[code]


def test_a_shelf_maze_gets_its_name_back():
    assert State.from_code(UBuild(maze="pocket").start().code).game.maze.name == "Pocket"


def test_spaces_line_breaks_and_invisible_marks_are_forgiven():
    code = GRIP.code
    assert State.from_code(f" {code[:3]} {code[3:40]}\r\n\t{code[40:60]}\u200b\xa0{code[60:]}\n") == GRIP


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "not a position code"),
        (None, "not a position code"),
        (b"ubuild1-abc", "not a position code"),
        ("ubuild0-abc", "not a position code"),
        ("ubuild2-a.b", "version 2 needs a newer Sorrybox"),
        ("ubuild1-", "damaged"),
        ("ubuild1-é\ud800", "damaged"),
        pytest.param("ubuild1-" + "z" * 10**5, "damaged", id="long"),
        (GRIP.code.lower(), "damaged"),
        (GRIP.code.replace("ubuild", "shakin"), "damaged"),
        (codes.seal("shakin", codes.unseal(TAKE.code) + 5 * 4**3 * 3 * 2 * 17**6), "damaged"),
    ],
)
def test_what_is_no_code_is_explained(code, cause):
    with pytest.raises(ValueError, match=cause):
        State.from_code(code)


def test_every_slip_of_one_character_and_every_cut_is_noticed():
    code = GRIP.code
    for place in range(len("ubuild1-"), len(code)):
        other = "a" if code[place] != "a" else "b"
        for damaged in (
            code[:place],
            code[:place] + code[place + 1 :],
            code[:place] + other + code[place + 1 :],
        ):
            with pytest.raises(ValueError, match="damaged"):
                State.from_code(damaged)


def forged(state, rng, monkeypatch):
    """The code of `state` with a few of its numbers changed, mostly late ones, and a correct checksum."""
    numbers, writer = [], codes.Writer()
    with monkeypatch.context() as patch:
        patch.setattr(codes.Writer, "number", lambda _, value, below: numbers.append([value, below]))
        codes.write(state)
    for number in rng.choices(numbers[-rng.choice([12, 30, len(numbers)]) :], k=rng.randint(1, 3)):
        number[0] = rng.randrange(number[1])
    for number in numbers:
        writer.number(*number)
    return codes.seal(state.game.name, writer.packed)


def test_a_forged_code_is_refused_or_plays_on_soundly(monkeypatch):
    rng, fates = random.Random(1), Counter()
    bots = [sorrybox.bot(name, 1) for name in ("random", "easy", "normal", "expert")]
    for _ in range(40):
        for original in rng.choices(states_of(any_game(rng), rng, 120), k=15):
            try:
                state = State.from_code(forged(original, rng, monkeypatch))
            except ValueError as refusal:
                fates[refusal.message["key"]] += 1
                continue
            fates["opened"] += 1
            assert str(state)
            for _ in range(5):
                if state.is_chance:
                    state = state.apply(state.sample(rng))
                elif not state.is_over:
                    chosen = [bot.choose(state) for bot in bots[: 4 if fates["opened"] % 5 == 0 else 3]]
                    assert set(chosen) <= set(state.legal_actions())
                    state = state.apply(rng.choice(chosen))
            assert State.from_code(state.code) == state
    assert min(fates["opened"], fates["position.turn"], fates["position.dice"]) > 20


@settings(max_examples=20)
@given(SEEDS)
def test_any_position_between_turns_can_be_arranged_from_its_view(seed):
    rng = random.Random(seed)
    game = any_game(rng)
    for state in states_of(game, rng, 60):
        if state.view()["phase"] == "roll":
            arranged = game.arrange(public(state), state.player)
            assert (public(arranged), arranged.player) == (public(state), state.player)
            assert game.arrange(state.view(), state.player).view() == state.view()


@pytest.mark.parametrize("game", [UBuild(3), UBuild(two_sets=True), Shakin(3)])
def test_what_is_left_out_is_as_at_the_start(game):
    assert game.arrange({}) == game.arrange(public(game.start())) == game.start()


def test_an_arranged_position_is_the_one_that_play_reaches():
    game = UBuild()
    played = play(game, "roll 2 claw; move red large c1; end")
    assert game.arrange({"pawns": {"Red": {"large": " C1"}}}, player=1) == played
    assert Shakin().arrange({"start": {"red": 3}, "home": {"red": 1}}, 1) == play(Shakin(), "roll R... blank")


def red(tagged=("red",), **pawns):
    return {"pawns": {"red": pawns}, "tagged": list(tagged)}


def moved_to(slot):
    return {"white": [*standard()["white"][1:], slot]}


@pytest.mark.parametrize(
    ("game", "view", "cause"),
    [
        (UBuild(), [], "view: expected a table"),
        (UBuild(), {"pawn": {}}, "did you mean 'pawns'"),
        (UBuild(), {"pawns": {"blue": {}}}, "unknown key 'blue'"),
        (UBuild(), {"tagged": "red"}, "tagged: expected a list"),
        (UBuild(), red(large=3), "pawns.red.large: expected text"),
        (UBuild(), red(large="z9"), "pawns.red.large: 'z9' is not a square"),
        (UBuild(), red(large="g1"), "g1 is outside the 6x6 grid"),
        (UBuild(), red(large="c3"), "c3 goes by the name 'sorry'"),
        (UBuild(), red(large="a1"), "a1 goes by the name 'home'"),
        (UBuild(), red(large="a6"), "no red pawn can ever get to a6"),
        (UBuild(), red(large="b2", small2="b2"), "b2 holds more than one pawn"),
        (UBuild(), red((), large="sorry"), "red must have tagged"),
        (UBuild(), red((), small1="b2"), "red must have tagged"),
        (UBuild(), red(small1="home", small2="home"), "red has already won"),
        (UBuild(), {"white": []}, "the maze has 12, but this position has 0"),
        (UBuild(), moved_to("c3-c4"), "inside the SORRY! space"),
        (UBuild(), moved_to("a1-b1"), "needs the barricades option"),
        (UBuild(red_die=["ignore"]), moved_to("a1-a2"), "no WALL face"),
        (
            UBuild(maze=open_maze("b1-c1", "c1-d1", "c1-c2"), red_die=["claw"]),
            red(large="c1"),
            "can ever get",
        ),
        (Shakin(), {"home": {"red": 1}}, "has 8 dice, but START and HOME hold 9"),
        (Shakin(), {"start": {"red": -1}}, "start.red: expected a whole number"),
        (Shakin(), {"start": {"red": 0}, "home": {"red": 4}}, "red has already won"),
        (Shakin(), {"start": {"yellow": 0}, "home": {"yellow": 4}}, "yellow has already won"),
    ],
)
def test_an_impossible_arrangement_is_explained(game, view, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        game.arrange(view)


@pytest.mark.parametrize("game", [UBuild(), Shakin()])
@pytest.mark.parametrize("player", [2, -1, None, "red"])
def test_the_player_must_be_a_seat(game, player):
    with pytest.raises(ValueError, match="player: expected a whole number from 0 to 1"):
        game.arrange({}, player)
