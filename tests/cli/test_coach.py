"""The coach in the terminal."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from sorrybox import Record, Shakin, UBuild
from tests.bots.games import played
from tests.cli.running import sorrybox
from tests.made_up_language import write_made_up_language
from tests.tables.devices import TINY_MAZE


@pytest.fixture
def saved(tmp_path):
    def save(record):
        record.save(tmp_path / "game.toml")
        return tmp_path / "game.toml"

    return save


@pytest.fixture
def winning_roll(saved):
    return saved(Record(UBuild(maze=TINY_MAZE, blue_die=[1, 8]), ["roll 8 wall"], ["Ada", "Bo"]))


def test_a_hint_can_be_typed_back_and_the_game_then_reviewed(winning_roll):
    told = sorrybox(f"play --resume {winning_roll}", "hint").output
    assert "You can win this turn!" in told
    assert "move red" not in told
    told = sorrybox(f"play --resume {winning_roll}", "hint", "hint").output
    assert "That wins the game!" in told
    actions = re.search("To play it, type: (.*)", told)[1].split(", then ")
    told = sorrybox(f"play --resume {winning_roll}", *actions, "review", "no").output
    assert "Ada wins!" in told
    assert "Turn 1: Lucky roll" in told
    assert told.count("Play again?") == 2


def test_there_is_no_hint_before_a_roll():
    assert "Roll first" in sorrybox("play shakin --seats human,human", "hint").output


def test_the_bar_is_off_until_asked_for():
    bar = "Win [RRRRRRRRBBBBBBBBYYYYYYYY] red 32% blue 33% yellow 35%"
    play = "play shakin --seats human,human,human"
    assert "Win [" not in sorrybox(play).output
    assert sorrybox(play, "chances", "board", "chances", "board").output.count(bar) == 2
    assert bar in sorrybox(f"{play} --win-bar").output


@pytest.mark.parametrize("game", [Shakin(4), UBuild()], ids=repr)
def test_review_tells_every_turn_within_80_columns(saved, game):
    file = saved(
        replace(played(game, "easy"), names=("\x1b[2J[b]漢字" * 3, "Bo", "Cleo", "Dev")[: game.players])
    )
    found, told = json.loads(sorrybox(f"review {file} --json").stdout), sorrybox(f"review {file}").stdout
    tables, _ = told.split("Turning points")
    assert len(re.findall(r"^ +\d+ .*%$", tables, re.MULTILINE)) == len(found["turns"])
    assert max(map(len, tables.splitlines())) <= 80
    assert "\x1b" not in told
    for player in found["players"]:
        total = player["start"] + player["luck"] - player["thrown_away"] + player["gifts"]
        assert total == pytest.approx(player["result"])


@pytest.mark.parametrize("game", [Shakin(3), UBuild(maze="pocket")], ids=repr)
def test_a_review_is_in_the_readers_language_and_its_json_in_english(saved, game, tmp_path, monkeypatch):
    file = saved(
        replace(played(game, "random", seed=4, max_turns=20), names=("一", "二", "三")[: game.players])
    )
    in_english = sorrybox(f"review {file} --json").stdout
    monkeypatch.setenv("SORRYBOX_LOCALES", str(tmp_path))
    language = write_made_up_language(tmp_path)
    assert sorrybox(f"review {file} --json", language=language).stdout == in_english
    # Rolls are notation, and the chart is drawn in the colours' letters.
    told = re.sub(r"(?m)^ +\d+ .*%$|^.{5}\|.*", "", sorrybox(f"review {file}", language=language).stdout)
    assert "一" in told
    assert re.findall("[A-Za-z]{2,}", told) == []


def test_the_json_keeps_its_released_keys(winning_roll):
    found = json.loads(sorrybox(f"review {winning_roll} --json").stdout)
    assert " ".join(found).startswith("format game winner verdict players turns turning_points mistakes")
    assert " ".join(found["players"][0]).startswith("name color start luck thrown_away gifts result")
    (point,) = found["turning_points"]
    assert (point["title"], point["text"]) == ("Lucky roll", "Ada rolls 8 and WALL.")
    assert point["advice"]["what"].startswith("Move the large pawn")
    assert point["advice"]["actions"][0]["action"] == "move red large sorry"
    assert point["advice"]["why"] == "That wins the game!"


def test_review_of_nothing_and_of_a_bad_record(saved, tmp_path):
    assert "nothing to review" in sorrybox(f"review {saved(Record(Shakin()))}").output
    (tmp_path / "bad.toml").write_text('game = "ubuild"\nturns = ["roll 9 wall"]')
    refused = sorrybox(f"review {tmp_path / 'bad.toml'}")
    assert refused.exit_code == 2
    assert "bad.toml: turn 1" in refused.stderr


def test_a_new_game_without_the_expert_loads_neither_it_nor_the_workshop_nor_tomlkit():
    code = "import sys, sorrybox.cli.play.game_loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert [name for name in ("expert", "workshop", "tomlkit") if name in loaded] == []


def test_a_game_that_starts_after_its_first_roll_is_reviewed(saved):
    game = UBuild(maze=TINY_MAZE, blue_die=[1, 8])
    file = saved(Record(game, ["move red large b1", "end"], start=game.start().apply("roll 8 wall")))
    told = sorrybox(f"review {file}").stdout
    assert re.search(r"^ +1 Red +0\.0 +-", told, re.MULTILINE)
    assert "That misses the win." in told
