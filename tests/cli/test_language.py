"""`play` and `replay` in a made-up language, where a Latin letter is English that missed the catalogue."""

import re

import pytest

from sorrybox import Record, UBuild
from sorrybox.cli.console import words
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.support.catalogue import catalogue
from tests.cli.running import sorrybox
from tests.made_up_language import LANGUAGE, made_up, write_made_up_language

COMMANDS = ["help", "undo", "hint", "chances", "list", "board", "back", "save"]
COLOR, SQUARE = "(red|blue|yellow|green)", r"[a-h]\d"
SAME_IN_EVERY_LANGUAGE = re.compile(
    "|".join(
        [
            r"sorrybox (play --resume|replay|saved)|dice_seed|\S+\.toml|--[a-z-]+|\b[0-9a-f]{64}\b",
            rf"move {COLOR} (large|small\d) \w+|wall {SQUARE}-{SQUARE}|claw {COLOR} \w+|take {COLOR}",
            rf"\b({SQUARE}|home|sorry|end|quit|{'|'.join(COMMANDS + shelf_names())})\b",
            r"\b([RBYG]+\d*|[rbyg]\d*|[nN])\b",  # pawns, walls, the chance bar, and yes or no
            r"^ +a( +[b-h])+$",  # the board's columns
        ]
    )
)


@pytest.fixture(autouse=True)
def in_the_made_up_language(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SORRYBOX_LOCALES", str(tmp_path / "locales"))
    write_made_up_language(tmp_path / "locales")


def shown(command, *typed):
    """All that the command printed, but for the echo of what was typed."""
    done = sorrybox(command, *typed, language=LANGUAGE)
    return re.sub(r"(?m)(>|\[y/N\]) .*$", "", done.output)


def english_in(text):
    return [line for line in text.splitlines() if re.search("[A-Za-z]", SAME_IN_EVERY_LANGUAGE.sub("", line))]


def test_english_would_be_noticed():
    assert english_in(sorrybox("play shakin --seats human,easy --names 1,2").output)


@pytest.mark.parametrize("game", ["shakin", "ubuild", "ubuild --two-sets --barricades --fast"])
def test_a_whole_game_and_its_replay_show_no_english(game):
    typed = [*COMMANDS, "99", "", *["1"] * 6, *COMMANDS, *["1"] * 600]
    played = shown(f"play {game} --seats human,normal --seed 5 --save game.toml", *typed)
    assert made_up("Play again?") in played
    assert english_in(played + shown("replay game.toml")) == []
    assert Record.load("game.toml").names[0] == made_up("Red")


def test_the_dices_hash_and_its_check_show_no_english():
    played = shown("play shakin --seats easy,easy --save game.toml") + shown("replay game.toml")
    assert (made_up("Dice verified") in played, english_in(played)) == (True, [])


def test_choices_are_picked_by_their_labels_in_the_readers_language():
    answers = [made_up("U-B"), "?", "y", "standard", "y", "n", "n", "9", made_up("three"), "", "", "", "easy"]
    assert english_in(shown("play --save game.toml", *answers)) == []
    record = Record.load("game.toml")
    assert (record.game, record.seats) == (UBuild(3, barricades=True), ("human", "normal", "easy"))
    assert record.names[2] == made_up("Yellow bot")


@pytest.mark.parametrize("face", ["wall", "claw", "ignore"])
def test_menus_and_refusals_show_no_english(face):
    mistakes = ["end", "a2", "f6", "1 2", "move red small1 b1", "wall a1-a2 a1-a2", "claw red home"]
    typed = [*mistakes, face, "99", "list", "1", "1", "undo", "b1", "undo", "b1", "hint", "end", "quit"]
    played = shown(f"play ubuild --seats human,human --red-die {face} --blue-die 1 --save game.toml", *typed)
    assert english_in(played + shown("replay game.toml")) == []


def test_the_leftover_maze_and_the_review_show_no_english():
    turns = (
        "roll 12 ignore; move red large sorry; move red small1 home; end;"
        "roll 12 wall; wall a2-a3 e5-f5; move yellow large e6; end; roll 12 ignore; move red small2 home"
    )
    Record(UBuild(blue_die=[12]), turns.split(";"), ["Я", "Ю"]).save("game.toml")
    played = shown("play --resume game.toml", "move red large home", "review", "leftover")
    assert made_up("The leftover maze.") in played
    assert made_up("Turning points") in played
    assert english_in(played) == []


@pytest.mark.parametrize("flags", ["шах", "shakin --fast", "shakin --seats human", "ubuild --blue-die ш"])
def test_bad_flags_are_refused_in_the_readers_language(flags):
    done = sorrybox(f"play {flags}", language=LANGUAGE)
    typed = r"^sorrybox: (game: )?|shakin|ubuild|human,normal"
    assert (done.exit_code, english_in(re.sub(typed, "", done.stderr))) == (2, [])


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "qaa_XY.UTF-8"}, LANGUAGE),
        ({"LANGUAGE": "xx:qaa", "LANG": "en_GB"}, LANGUAGE),
        ({"LC_ALL": "en_US.UTF-8", "LC_MESSAGES": "qaa"}, "en"),
        ({"LANG": "C"}, "en"),
        ({"LANG": "de_AT.UTF-8@euro"}, "de"),
        ({"LC_ALL": "C", "LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_first_known_language_of_the_environment_is_used(environment, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert words() is catalogue(language)
