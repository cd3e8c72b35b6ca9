import errno
import gzip
import shutil
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from sorrybox import Shakin, UBuild, win_chances
from sorrybox.envs import pettingzoo
from sorrybox.envs._dataset import Dataset, examples_of
from sorrybox.tournaments.match import Match
from tests.cli.simulating import OWN, simulate, totals
from tests.envs.variants import played

START = played(UBuild(), "roll 4 wall", "move red large c1")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(words, *more, status=0):
    data = totals(words, *more, "--dataset", "data.npz", status=status)
    with np.load("data.npz") as arrays:
        return data, dict(arrays)


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.parametrize(
    ("words", "start", "cap"),
    [
        ("ubuild --seats normal,level3", UBuild().start(), 2000),
        (f"--from {START.code} --seats expert,{OWN}:factory", START, 4),
        ("shakin --seats normal,expert,random --rotate", Shakin(3).start(), 2000),
    ],
)
def test_the_rows_are_what_an_environment_shows_as_the_same_games_are_played(words, start, cap):
    words += f" --games 2 --seed 5 --max-turns {cap}"
    data, arrays = written(words)
    assert data == totals(words)
    table, row = pettingzoo.env(start.game, cap), 0
    for number in range(2):
        table.reset(5 if number == 0 else None, {"position": start})
        first = row
        while not any(table.last()[2:4]):
            seen, seat = table.last()[0], table.game_state.player
            assert np.array_equal(arrays["observations"][row], seen["observation"])
            assert np.array_equal(arrays["masks"][row], seen["action_mask"])
            assert (arrays["players"][row], arrays["games"][row]) == (seat, number)
            assert arrays["values"][row] == pytest.approx(win_chances(table.game_state)[seat])
            table.step(arrays["actions"][row])
            row += 1
        rewards = [table.rewards[f"player_{seat}"] for seat in arrays["players"][first:row]]
        assert arrays["results"][first:row].tolist() == rewards
    assert {len(array) for array in arrays.values()} == {row}


def test_workers_write_the_same_file():
    words = "shakin --games 12 --seed 1"
    assert same(written(words)[1], written(words, "--workers", 2)[1])


@pytest.mark.parametrize(("bot", "status"), [("Interrupting", 130), ("Moody", 2)])
def test_a_run_that_stops_early_writes_a_shorter_runs_file(bot, status):
    words = f"shakin --seats normal,{OWN}:{bot} --seed 2"
    data, arrays = written(words, status=status)
    assert data["games"] and same(arrays, written(words, "--games", data["games"])[1])


@pytest.mark.parametrize(("where", "name"), [(gzip.GzipFile, "write"), (shutil, "copyfileobj")])
def test_a_full_disk_leaves_the_older_file_and_no_other(where, name, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("data.npz").write_text("older")
    monkeypatch.setattr(where, name, full)
    run = simulate("shakin --games 3 --dataset data.npz")
    assert (run.exit_code, "--dataset: data.npz can't be written: No space" in run.stderr) == (1, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"data.npz": "older"}


@pytest.mark.parametrize("path", ["missing/data.npz", "."])
def test_a_path_that_cannot_be_written_is_refused_before_any_game(path):
    run = simulate("shakin --games 1000000000 --dataset", path)
    assert (run.exit_code, "--dataset" in run.stderr, run.stdout) == (2, True, "")


def test_the_rows_are_not_held_in_memory():
    actions = Match(UBuild(), ("easy", "easy"), 1).play_in_python(0)[2]
    game, dataset = examples_of(0, UBuild().start(), actions), Dataset(Path("data.npz"), UBuild())
    tracemalloc.start()
    for _ in range(600):
        dataset.add([game])
    dataset.finish()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    with np.load("data.npz") as arrays:
        assert peak * 5 < arrays["observations"].nbytes == 600 * game["observations"].nbytes
