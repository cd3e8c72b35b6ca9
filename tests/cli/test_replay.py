import json
import subprocess
import sys
from pathlib import Path

import pytest

from sorrybox import Record, Shakin, UBuild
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
    assert not imported & {"numba", "numpy", "fastapi"}
