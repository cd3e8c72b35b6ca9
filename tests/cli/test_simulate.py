import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from sorrybox import IllegalActionError, Record
from sorrybox.support.intervals import wilson
from tests.cli import own_bots
from tests.cli.simulating import OWN, simulate, totals, wait_until

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])


def rows(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def test_json_has_the_totals_and_repeats_with_its_seed():
    first = totals("shakin --seats easy,normal,random --games 500")
    assert (first["games"], first["capped"], sum(first["wins"]), len(first["wins"])) == (500, 0, 500, 3)
    assert 500 < first["turns"] < first["steps"]
    assert first["intervals"] == [list(wilson(wins, 500)) for wins in first["wins"]]
    assert totals("shakin --seats easy,normal,random --games 500 --seed", first["seed"]) == first


def test_the_report_gives_rates_intervals_and_caps():
    words = "ubuild --seats easy,normal --games 200 --seed 1 --rotate --max-turns 14"
    data, lines = totals(words), simulate(words).stdout.splitlines()
    low, high = data["intervals"][1]
    assert data["wins"][1] > 5 * data["wins"][0]
    assert lines[0] == "U-Build Sorry! 200 games, seed 1, seats rotated"
    assert lines[2].split()[:5] == [
        "2.",
        "normal",
        str(data["wins"][1]),
        "won",
        f"{data['wins'][1] / 200:.1%}",
    ]
    assert lines[2].endswith(f"95% interval {low:.1%} to {high:.1%}")
    assert f"{200 - sum(data['wins'])} capped at 14 turns" in lines[3]


def test_csv_records_and_totals_tell_of_the_same_games():
    words = "ubuild --seats normal,easy,easy --games 12 --seed 1 --rotate --max-turns 22 --fast"
    data = totals(words, "--csv", "games.csv", "--records", "new/games")
    games, files = rows("games.csv"), sorted(Path("new/games").iterdir())
    assert data == totals(words)
    assert 0 < data["capped"] == sum(int(row["capped"]) for row in games) < 12
    assert data["wins"] == [sum(row["winner_entry"] == entry for row in games) for entry in "012"]
    assert [file.name for file in files] == [f"game-{int(row['game']):02}.toml" for row in games]
    for row, record in zip(games, map(Record.load, files), strict=True):
        winner = record.states()[-1].winner
        assert record.names == (row["seat_0"], row["seat_1"], row["seat_2"])
        assert len(record.actions) == int(row["steps"])
        assert (row["winner"], row["winner_bot"]) == (
            ("", "") if winner is None else (str(winner), record.names[winner])
        )


@pytest.mark.parametrize("name", ["anything", "First", "first", "factory"])
def test_an_own_bot_is_a_function_a_class_an_object_or_a_factory(name):
    words = f"shakin --seats {OWN}:{name},normal,normal --games 40 --seed 1 --rotate"
    assert totals(words) == totals(words)
    assert sum(totals(words)["wins"]) == 40


def test_an_own_bot_is_found_in_the_current_folder():
    Path("my_local_bot.py").write_text("print('loading')\ndef last(state): return state.legal_actions()[-1]")
    assert totals("shakin --games 5 --seats easy,my_local_bot.py:last")["games"] == 5


@pytest.mark.parametrize("seats", ["normal,easy,random", f"{OWN}:anything,{OWN}:factory,easy"])
def test_one_seed_gives_the_same_games_on_one_worker_and_two(seats):
    words = f"shakin --seats {seats} --games 200 --seed 5 --rotate"
    assert totals(words, "--csv", "1.csv") == totals(words, "--csv", "2.csv", "--workers", 2)
    assert rows("1.csv") == rows("2.csv")


def test_a_bot_that_raises_is_reported_with_a_record_that_reproduces_it():
    words = f"shakin --seats normal,{OWN}:Moody --seed 2 --rotate"
    run = simulate(words, "--json")
    data = json.loads(run.stdout)
    assert run.exit_code == 2
    assert f"game {data['games']}, turn" in run.stderr
    assert "raised KeyError" in run.stderr
    assert "own_bots.py, line" in run.stderr
    assert "\x1b" not in run.stderr
    assert data["wins"] == totals(words, "--games", data["games"])["wins"]
    seed = int(data["stopped"].partition("bot's seed ")[2].partition(":")[0])
    with pytest.raises(KeyError, match="oops"):
        own_bots.Moody(seed).choose(Record.load(data["failed_record"]).states()[-1])
    assert totals(words, status=2)["failed_record"] != data["failed_record"]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("passes", "'end', which is illegal: on the first turn"),
        ("forgets", "played None"),
        ("quits", "SystemExit"),
    ],
)
def test_a_bot_that_plays_no_legal_action_is_reported(name, complaint):
    run = simulate(f"ubuild --seats easy,{OWN}:{name} --seed 1 --records kept")
    assert run.exit_code == 2
    assert complaint in run.stderr
    state = Record.load("kept/failed-game-0.toml").states()[-1]
    assert state.player == 1
    with pytest.raises(IllegalActionError):
        state.apply("end")


def test_a_bot_that_crashes_its_worker_is_reported():
    data = totals(f"shakin --seats normal,{OWN}:Crashing --seed 2 --workers 2", status=1)
    assert "a worker process died" in data["stopped"]


def test_ctrl_c_reports_a_shorter_runs_results():
    words = f"shakin --seats normal,{OWN}:Interrupting --seed 2"
    data = totals(words, "--csv", "games.csv", status=130)
    assert data.pop("stopped") == "interrupted"
    assert data == totals(words, "--games", data["games"])
    assert len(rows("games.csv")) == data["games"]
    assert f"Stopped after {data['games']} of 1,000 games." in simulate(words).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_at_a_terminal_ends_even_workers_whose_bots_hang():
    words = f"-m sorrybox simulate shakin --seats normal,{OWN}:Hanging --seed 2 --workers 2 --json"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as run:
        try:
            wait_until(Path("hanging").exists)
            workers = [
                child for child in psutil.Process(run.pid).children() if "spawn_main" in str(child.cmdline())
            ]
            os.killpg(run.pid, signal.SIGINT)
            output, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, json.loads(output)["stopped"]) == (130, "interrupted")
    assert "Traceback" not in errors
    assert [worker.is_running() for worker in workers] == [False, False]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("chess", "game: 'chess' is unknown"),
        ("shakin --seats easy,norml", "did you mean 'normal'"),
        ("shakin --seats human,easy", "--seats: 'human'"),
        ("shakin --seats easy", "players"),
        ("shakin --seats easy,easy --players 3", "3 players"),
        ("shakin --fast", "--fast is not an option"),
        ("shakin --games 0", "--games"),
        ("shakin --workers 0", "--workers"),
        ("shakin --max-turns 0", "--max-turns"),
        ("ubuild --maze missing.toml", "missing.toml"),
        ("shakin --workers 2 --scheduler unused", "--workers is for this machine"),
        ("shakin --scheduler=", "expected an address"),
        ("shakin --scheduler pigeon://loft", "pigeon"),
        ("shakin --csv no/folder.csv", "--csv: no/folder.csv can't be written"),
        ("shakin --records kept.csv", "--records: kept.csv can't be written"),
        ("shakin --records .", "already holds"),
        ("shakin --seats easy,absent_module:Bot", "No module named 'absent_module'"),
        ("shakin --seats easy,broken_bot:Bot", "broken_bot.py, line 2"),
        ("shakin --seats easy,a/b:", "should look like"),
        (f"shakin --seats easy,{OWN}:Absent", "own_bots.py has no Absent"),
        (f"shakin --seats easy,{OWN}:Mute", "no method choose"),
    ],
)
def test_bad_input_exits_with_its_cause_and_loses_nothing(words, complaint):
    for name in "kept.csv", "game-0.toml":
        Path(name).write_text("earlier")
    Path("broken_bot.py").write_text("import math\nmath.sqrt(-1)")
    run = simulate(f"--csv kept.csv {words} --json")
    assert (run.exit_code, run.stdout) == (2, "")
    assert complaint in run.stderr
    assert Path("kept.csv").read_text() == Path("game-0.toml").read_text() == "earlier"
