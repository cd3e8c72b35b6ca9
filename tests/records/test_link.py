"""A game as a link: it comes back whole, it is short, and damage is refused in words."""

import random
from functools import cache
from pathlib import Path

import pytest

import sorrybox
from sorrybox.games.positions.digits import ALPHABET
from sorrybox.games.registry import make_game
from sorrybox.games.ubuild.maze import shelf_maze, shelf_names
from sorrybox.records import link
from sorrybox.records.link import Player, SentGame
from sorrybox.records.record import Record
from sorrybox.support.errors import InputError
from tests.tables.devices import TINY_MAZE, long_game

SAMPLES = Path(__file__).parents[1] / "data" / "links"
PLAYERS = (Player("human", "Zoë 🎲"), Player("link", "Nana"), Player("expert", ""), Player("link", ""))
IDENTITY = "00c0ffee12345678"


def sent(record):
    return SentGame(IDENTITY, record.game, PLAYERS[: record.game.players], "skill", tuple(record.steps()))


def played(game, bot="random", most=150):
    rng, chooser, state, actions = random.Random(1), sorrybox.bot(bot, seed=1), game.start(), []
    while not state.is_over and len(actions) < most:
        actions.append(state.sample(rng) if state.is_chance else chooser.choose(state))
        state = state.apply(actions[-1])
    return sent(Record(game, actions))


@cache
def short_code(game="ubuild"):
    return link.write(played(make_game(game, {}), most=30))


def refusal(text):
    with pytest.raises(InputError) as raised:
        link.read(text)
    return raised.value.message["key"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("shakin", {"players": 4}),
        ("shakin", {"colors": ["green", "blue"]}),
        ("ubuild", {"players": 4, "barricades": True, "fast": True}),
        ("ubuild", {"two_sets": True, "claw_chance": 1 / 3, "red_die": ["claw", "claw", "ignore"]}),
        ("ubuild", {"maze": TINY_MAZE | {"name": "Ömer's 迷路"}, "blue_die": [12, 1, 1], "claw_chance": 1}),
    ],
)
def test_a_game_comes_back_whole(name, options):
    game = played(make_game(name, options))
    back = link.read(link.write(game))
    assert back == game
    assert back.game.options() == game.game.options()


def test_a_whole_game_in_a_custom_maze_fits_a_text_message():
    largest = max(map(shelf_maze, shelf_names()), key=lambda maze: maze.size)
    maze = largest.with_white(largest.plan.white[1:], "Our own maze")
    game = played(make_game("ubuild", {"maze": maze}), "normal", most=2000)
    assert game.steps[-1].after.is_over
    assert len(link.write(game)) < 3 * 153  # the parts of a long SMS


@pytest.mark.parametrize("name", ["shakin", "ubuild"])
def test_a_link_of_version_1_still_opens(name):
    record = Record.load(SAMPLES / f"{name}-1.toml")
    assert link.read((SAMPLES / f"{name}-1.txt").read_text("utf-8")) == sent(record)


@pytest.mark.parametrize(
    "around",
    [
        "{}",
        " {}\n",
        "Your turn! https://example.org/app/#/game/{}. Love, Ada",
        "<http://box/%23/game/{}?x=1>",
    ],
)
def test_a_link_is_found_in_a_message(around):
    assert link.read(around.format(short_code())) == link.read(short_code())


def test_a_link_that_mail_has_broken_into_lines_opens():
    code = short_code()
    assert link.read(f"http://box/#/game/{code[:40]}\r\n {code[40:]}") == link.read(code)


def test_every_cut_and_every_wrong_letter_is_refused():
    code = short_code()
    assert {refusal(f"#/game/{code[:end]}") for end in range(len(code))} == {"link.damaged"}
    for at in range(1, len(code)):
        assert (
            refusal(f"#/game/{code[:at]}{'b' if code[at] == 'a' else 'a'}{code[at + 1 :]}") == "link.damaged"
        )


def test_other_texts_are_told_apart():
    assert refusal("https://example.org/#/table/0123") == refusal("") == "link.not_a_link"
    assert refusal("#/game/2-anything") == "link.newer"


def test_size_is_bounded_before_anything_is_unpacked(monkeypatch):
    monkeypatch.setattr(link, "unspelled", None)
    assert refusal(link.seal(short_code() + "z" * link.LONGEST_TEXT)) == "link.too_long"


def test_the_longest_game_opens_and_a_longer_one_is_not_sent():
    game = sent(long_game(link.MOST_STEPS + 1))
    with pytest.raises(InputError, match="at most 4,000 steps"):
        link.write(game)
    assert len(link.read(link.write(game._replace(steps=game.steps[:-1]))).steps) == link.MOST_STEPS


@pytest.mark.parametrize("game", ["shakin", "ubuild"])
def test_forged_links_with_a_true_checksum_are_legal_games_or_refused(game):
    rng, outcomes = random.Random(7), set()
    for _ in range(120):
        letters = list(short_code(game)[:-6])
        # Mostly among the steps, as a change before them seldom gets far.
        at = rng.randrange(2 if rng.random() < 0.2 else len(letters) - 14, len(letters))
        letters[at : at + rng.randrange(3)] = rng.choices(ALPHABET + "-", k=rng.randrange(3))
        try:
            forged = link.read(link.seal("".join(letters)))
        except InputError as error:
            outcomes.add(error.message["key"])
        else:
            outcomes.add("opened")
            assert (
                tuple(Record(forged.game, [str(step.action) for step in forged.steps]).steps())
                == forged.steps
            )
    assert outcomes == {"opened", "link.damaged"}
