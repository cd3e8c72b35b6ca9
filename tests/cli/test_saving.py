"""No game is lost, and nothing that a person typed into one."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sorrybox import Record
from tests.cli.running import sorrybox

TYPED = Path(__file__).parents[1] / "data" / "typed"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def resumed(name, *typed, flags=""):
    shutil.copyfile(TYPED / f"{name}.toml", "game.toml")
    assert sorrybox(f"play --resume game.toml --seed 1 {flags}", *typed).exit_code == 0
    return Path("game.toml").read_text("utf-8")


def test_a_game_that_is_killed_is_found_again():
    command = [sys.executable, "-u", "-m", "sorrybox", "play", "shakin", "--seats", "human,human"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        print(file=game.stdin, flush=True)
        assert any("Red rolls" in line for line in game.stdout)
        game.kill()
    listed = sorrybox("saved").stdout
    [path] = re.findall(r"sorrybox play --resume (.*)", listed)
    assert "Red and Yellow: unfinished" in listed
    assert len(Record.load(path).actions) == 1


def test_every_game_has_a_file_of_its_own_and_a_damaged_one_hides_no_other():
    sorrybox("play shakin --seats easy,easy")
    sorrybox("play shakin --seats easy,easy")
    Path("data/records/torn.toml").write_text("game =")
    listed = sorrybox("saved").stdout
    assert (listed.count("sorrybox replay"), "torn.toml: not valid TOML" in listed) == (2, True)


def test_play_goes_on_where_nothing_can_be_saved():
    Path("data").write_text("in the way")
    shown = sorrybox("play shakin --seats human,human", "").stdout
    assert (shown.count("Can't write"), "Red rolls" in shown, 'game = "shakin"' in shown) == (1, True, True)


def test_resuming_and_leaving_changes_nothing():
    assert resumed("comments-lost-on-resume") == (TYPED / "comments-lost-on-resume.toml").read_text()


def test_comments_stay_in_their_places_to_the_end_of_the_game():
    lines = resumed("comments-lost-on-resume", flags="--seats easy,easy").splitlines()
    assert set((TYPED / "comments-lost-on-resume.toml").read_text().splitlines()) <= set(lines)
    record = Record.load("game.toml")
    assert (record.states()[-1].is_over, record.seats) == (True, ("easy", "easy"))


@pytest.mark.parametrize("name", ["no-end", "numbered-turns", "options-above-turns", "no-comma-after-turn"])
def test_typed_turns_keep_their_spelling_and_the_game_goes_on_as_a_clean_one_does(name):
    Record.load(TYPED / f"{name}.toml").save("clean.toml")
    sorrybox("play --resume clean.toml --seed 1 --names A,B", *"1111111")
    written = resumed(name, *"1111111", flags="--names A,B")
    assert Record.load("game.toml") == Record.load("clean.toml")
    for turn in re.findall(r'"(.*roll.*)"', (TYPED / f"{name}.toml").read_text()):
        assert turn in written


def test_undo_reaches_into_a_typed_turn_and_leaves_its_comment():
    Path("game.toml").write_text('game = "ubuild"\nturns = [\n"roll 3 wall; move red large to b1", # oops\n]')
    sorrybox("play --resume game.toml", "undo", "c1")
    assert '"roll 3 wall; move red large c1", # oops' in Path("game.toml").read_text()


def test_a_file_whose_encoding_was_guessed_is_kept_as_it_was():
    assert "Łucja" in resumed("windows-1250-names")
    assert Path("game-2.toml").read_bytes() == (TYPED / "windows-1250-names.toml").read_bytes()


def test_a_name_with_nothing_to_see_is_no_name():
    sorrybox("play shakin --seats human,human --names \u200b,\u3164 --save game.toml")
    assert Record.load("game.toml").names == ("Red", "Yellow")
