"""`league`, and what it shares with `simulate` and `play`: positions and the user's own bots."""

import csv
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sorrybox import Record, UBuild
from tests.cli.running import sorrybox

AHEAD = UBuild().arrange({"pawns": {"yellow": {"large": "sorry", "small1": "home"}}, "tagged": ["yellow"]})
BOTS = """
import time
class Nth:
    def __init__(self, n=0, label="", wait=0):
        self.n, self.wait = n, wait
    def choose(self, state):
        time.sleep(self.wait)
        return state.legal_actions()[self.n]
def broken(state):
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def beside_my_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "nth", raising=False)
    Path("nth.py").write_text(BOTS)


def data(command):
    done = sorrybox(f"{command} --json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_the_table_the_json_the_csv_and_the_records_agree():
    command = "league ubuild --bots easy,normal,random --games 5 --seed 1 --max-turns 80"
    standings = data(f"{command} --csv games.csv --records games")
    assert data(command) == standings
    with Path("games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(list(Path("games").iterdir())) == standings["games"] == 15
    assert [int(row["deal"]) for row in rows] == [0, 0, 3, 3, 6, 6, 1, 1, 2, 4, 4, 5, 7, 7, 8]
    for result in standings["results"]:
        games = [row for row in rows if {row["seat_0"], row["seat_1"]} == set(result["bots"])]
        assert [sum(row["winner_bot"] == bot for row in games) for bot in result["bots"]] == result["wins"]
    best, line = standings["ratings"][0], sorrybox(command).stdout.splitlines()[2]
    assert line.split()[:6] == [
        "1.",
        "normal",
        *(f"{best['elo']:+.0f} {best['low']:+.0f} to {best['high']:+.0f}".split()),
    ]


def test_bots_take_parameters_and_a_slow_one_loses_on_time():
    bots = "nth:Nth(n=-1, label='a,b)'),nth:Nth(wait=3600)"
    (result,) = data(f'league ubuild --bots "{bots}" --games 2 --move-time 1')["results"]
    assert (result["bots"][0], result["late"]) == ("nth:Nth(n=-1, label='a,b)')", [0, 2])


def test_a_league_writes_a_dataset_of_the_same_games():
    command = "league shakin --bots easy,normal,random --players 3 --games 7 --seed 1"
    assert data(f"{command} --dataset games.npz --csv games.csv") == data(command)
    with Path("games.csv").open() as file, np.load("games.npz") as rows:
        assert list(dict.fromkeys(rows["games"])) == [int(row["game"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("has_alarms", [True, False])
def test_loading_is_off_the_clock_but_what_follows_is_on_it(has_alarms, monkeypatch):
    if not has_alarms:
        monkeypatch.delattr(signal, "setitimer")
    Path("heavy.py").write_text("import time; time.sleep(1.5)")
    Path("lazy.py").write_text(
        "import time\ndef act(state, wait=0):\n    import heavy\n"
        "    for _ in range(100 * wait): time.sleep(0.01)\n"
        "    return state.legal_actions()[0]\n"
    )
    for bot, late in [("lazy:act", 0), ("lazy:act(wait=3600)", 1)]:
        standings = data(f"league ubuild --bots '{bot},easy' --games 1 --max-turns 1 --move-time 1")
        assert standings["results"][0]["late"] == [late, 0]
        del sys.modules["heavy"]
    del sys.modules["lazy"]


def test_a_sequential_league_says_which_is_better():
    said = sorrybox("league ubuild --bots easy,normal --sequential --seed 1").stdout
    assert "normal is shown to be the better." in said


def test_every_command_starts_from_a_position():
    assert data(f"simulate --from {AHEAD.code} --games 200 --seed 1")["wins"][1] > 140
    data(f"league ubuild --from {AHEAD.code} --bots easy,normal --games 2 --records games")
    assert Record.load("games/game-1.toml").start == AHEAD
    broken_in_two = f"'{AHEAD.code[:30]} \n{AHEAD.code[30:]}'"
    assert sorrybox(f"play --from {broken_in_two} --seats normal,normal --save mine.toml").exit_code == 0
    assert Record.load("mine.toml").start == AHEAD
    assert data("replay mine.toml")["winner"] is not None


def test_a_roll_that_came_with_the_position_is_not_called_verified():
    sorrybox(f"play --from {AHEAD.apply('roll 3 wall').code} --seats normal,normal --save mine.toml")
    rolls = sum(action.startswith("roll") for action in Record.load("mine.toml").actions)
    assert f"Dice verified: {rolls} roll" in sorrybox("replay mine.toml").stdout


def test_the_command_that_resumes_a_game_seats_its_own_bot_again():
    seats = ("human", "nth:Nth(n=-1, label='a,b')")
    left = sorrybox(f'play ubuild --seats "{",".join(seats)}"', "quit")
    (command,) = re.findall(r"sorrybox (play --resume .*)", left.stdout)
    assert command in sorrybox("saved").stdout
    resumed = sorrybox(command, "quit")
    assert (resumed.exit_code, command in resumed.stdout) == (0, True)
    (file,) = Path("data/records").iterdir()
    assert Record.load(file).seats == seats


def test_an_own_bot_plays_in_the_terminal_but_a_file_never_loads_one():
    failed = sorrybox("play ubuild --seats nth:Nth,nth:broken --save mine.toml")
    assert (failed.exit_code, "ZeroDivisionError" in failed.stderr) == (2, True)
    assert (state := Record.load("mine.toml").states()[-1]).player == 1
    assert state.code in failed.stderr
    del sys.modules["nth"]
    resumed = sorrybox("play --resume mine.toml")
    assert (resumed.exit_code, "nth" in sys.modules) == (2, False)
    assert "--seats nth:Nth,nth:broken" in resumed.stderr
    assert sorrybox("play --resume mine.toml --seats nth:Nth,normal").exit_code == 0
    assert Record.load("mine.toml").states()[-1].is_over


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("league --bots easy,normal", "name a game"),
        ("league ubuild --bots easy", "at least two"),
        ("league ubuild --bots 'easy,nth:Nth(depth=2)'", "unexpected keyword argument 'depth'"),
        ("league ubuild --bots 'easy,nth:Nth(n=open(1))'", "named Python literals"),
        ("league ubuild --bots 'easy,nth:Nth(1'", "named Python literals"),
        ("league ubuild --bots easy,normal --move-time 0", "some seconds"),
        (f"simulate shakin --from {AHEAD.code}", "--from: this is a position of U-Build"),
        (f"simulate --from {AHEAD.code} --fast", "differ from these: fast"),
        (f"play --from {AHEAD.code[:-3]}", "--from: this position code is damaged"),
    ],
)
def test_bad_input_names_its_cause(command, cause):
    done = sorrybox(command)
    assert (done.exit_code, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("on_import", ["", "import torch; weight = torch.draw()"])
def test_the_seed_reaches_torch_whenever_a_bot_imports_it(on_import):
    """A stand-in for PyTorch, which is far too large to install for one test."""
    Path("torch.py").write_text(
        "import random; rng = random.Random(); manual_seed, draw = rng.seed, rng.random"
    )
    Path("net.py").write_text(
        f"weight = 0\n{on_import}\ndef act(state):\n    import torch\n    print(weight, torch.draw())\n"
        "    return state.legal_actions()[0]\n"
    )
    words = "-m sorrybox simulate ubuild --seats net:act,easy --games 2 --max-turns 2 --seed 1"
    first, second = (
        subprocess.check_output([sys.executable, *words.split()], stderr=subprocess.STDOUT) for _ in "12"
    )
    draws = [[line for line in output.splitlines() if line.startswith(b"0")] for output in (first, second)]
    assert draws[0] == draws[1]
    assert len(set(draws[0])) > 1
