import json
import subprocess
import sys
from pathlib import Path

import pytest

from sorrybox import Maze, Record, Shakin, UBuild
from sorrybox.records.dice import commitment
from tests.cli.running import sorrybox

SAMPLE = Path(__file__).parents[1] / "data" / "record-format-1-ubuild.toml"


def test_replay_tells_the_game_and_verifies_its_dice():
    shown = sorrybox(f"replay '{SAMPLE}'").stdout
    for said in (
        "1. Zoë rolls",
        "Tag!",
        "Bo wins!",
        "Dice verified",
        commitment(Record.load(SAMPLE).dice_seed),
    ):
        assert said in shown


def test_replay_as_json_is_one_object():
    shown, end = json.loads(sorrybox(f"replay '{SAMPLE}' --json").stdout), Record.load(SAMPLE).states()[-1]
    assert shown.items() >= {"view": end.view(), "player": None, "winner": 1}.items()
    assert shown["names"] == ["Zoë", "Bo", "Yellow bot"]


@pytest.mark.parametrize("game", [Shakin(), UBuild()])
def test_names_are_printed_as_text(game, tmp_path):
    Record(game, names=["[bold]\\:cat:", "\x1b[2J\u202e\n"]).save(tmp_path / "game.toml")
    shown = sorrybox(f"replay {tmp_path}/game.toml").stdout
    assert "[bold]\\:cat:" in shown
    assert r"\x1b[2J\u202e\n" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("command", ["replay", "maze show"])
def test_a_bad_file_exits_with_2_and_prints_no_json(command, tmp_path):
    (tmp_path / "bad.toml").write_text("\x1b[2J = 1")
    for path in (tmp_path / "bad.toml", tmp_path / "missing.toml", tmp_path):
        done = sorrybox(f"{command} {path} --json")
        assert (done.exit_code, done.stdout, f"{path}: " in done.stderr) == (2, "", True)


def test_maze_show_draws_and_normalises():
    maze = SAMPLE.with_name("maze-format-1.toml")
    assert "1 │[r··]R" in sorrybox(f"maze show '{maze}'").stdout
    assert json.loads(sorrybox(f"maze show '{maze}' --json").stdout)["white"] == ["a1-b1", "b2-c2", "b2-c2"]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sorrybox", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "fastapi", "hashlib"}


def test_replay_says_when_the_dice_went_unchecked(tmp_path):
    Record(Shakin()).save(tmp_path / "game.toml")
    assert "The dice were not checked" in sorrybox(f"replay {tmp_path}/game.toml").stdout
    assert "not checked" not in sorrybox(f"replay '{SAMPLE}'").stdout


def test_shakin_shows_the_faces_rolled(tmp_path):
    Record(Shakin(), ["roll RG.. slide"]).save(tmp_path / "game.toml")
    faces = "Faces: red, green, blank, blank, and SLIDE on the blue die."
    assert faces in sorrybox(f"replay {tmp_path}/game.toml").stdout
    played = sorrybox("play shakin --seats human,easy --seed 2", "").stdout
    assert played.count("Faces: ") == played.count(" rolls ") == 2


@pytest.mark.parametrize("command", ["show", "sheet", "balance"])
def test_a_mazes_name_is_never_printed_raw(command, tmp_path):
    text = Maze.load("pocket").dumps().replace("Pocket", "a\x9b2J\u202e")
    (tmp_path / "maze.toml").write_text(text, "utf-8")
    shown = sorrybox(f"maze {command} {tmp_path}/maze.toml" + " --seed 1" * (command == "balance")).output
    assert (r"2J\u202e" in shown, set(shown) & {"\x9b", "\u202e"}) == (True, set())


def test_a_maze_whose_name_has_nothing_to_see_has_none():
    assert Maze.parse(Maze.load("pocket").dumps().replace("Pocket", "\u200b")).name == ""
