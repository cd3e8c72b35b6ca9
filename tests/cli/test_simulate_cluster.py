"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from distributed import Client

from sorrybox.tournaments import cluster as clusters
from tests.cli.running import sorrybox
from tests.cli.simulating import simulate, totals, wait_until

_PRIVATE = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file scheduler.json"
_SCHEDULER = f"scheduler --port 0 --idle-timeout 300s {_PRIVATE}"
_WORKER = f"worker --nthreads 1 --no-nanny --death-timeout 120 --local-directory . {_PRIVATE}"

MATCH = "ubuild --seats normal,easy --games 6000 --seed 11 --rotate"


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


def start_cluster(folder, stack):
    processes, contact = [], folder / "scheduler.json"
    for words in _SCHEDULER, _WORKER, _WORKER:
        command = [sys.executable, "-m", "dask", *words.split()]
        processes.append(stack.enter_context(subprocess.Popen(command, cwd=folder)))
        stack.callback(processes[-1].kill)
    with Client(scheduler_file=str(contact), timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
    return Cluster(json.loads(contact.read_text())["address"], processes[0], processes[1:])


@pytest.fixture(scope="module")
def shared():
    with ExitStack() as stack:
        yield stack, []


@pytest.fixture
def cluster(shared, tmp_path_factory):
    """The last test's cluster, unless that test broke it."""
    stack, started = shared
    if not started or started[-1].workers[0].poll() is not None:
        started.append(start_cluster(tmp_path_factory.mktemp("cluster"), stack))
    return started[-1]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """The match's totals and rows from one worker."""
    table = tmp_path_factory.mktemp("alone") / "games.csv"
    return totals(MATCH, "--csv", table), table.read_text()


def totals_with_a_kill(victim, table, *words, status=0):
    def kill():
        wait_until(lambda: table.exists() and table.read_text().count("\n") > 100)
        victim.kill()
        return table.read_text().count("\n")

    with ThreadPoolExecutor() as killer:
        killed = killer.submit(kill)
        return totals(*words, "--csv", table, status=status), killed.result()


def test_the_cluster_listens_on_loopback_only(cluster):
    processes = [psutil.Process(process.pid) for process in [cluster.scheduler, *cluster.workers]]
    sockets = [each for process in processes for each in process.net_connections() if each.status == "LISTEN"]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_one_worker_two_workers_and_a_cluster_play_the_same_games(cluster, alone, tmp_path):
    table = tmp_path / "games.csv"
    for workers in ("--workers", 2), ("--scheduler", cluster.address):
        assert (totals(MATCH, "--csv", table, *workers), table.read_text()) == alone


def test_a_bot_in_one_file_is_sent_to_the_workers_as_it_now_stands(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    words, source = "shakin --seats travelling:pick,easy,easy --games 30 --seed 1", Path("travelling.py")
    source.write_text("import random\ndef pick(state): return random.choice(state.legal_actions())")
    assert totals(words, "--scheduler", cluster.address, "--records", "far") == totals(
        words, "--records", "near"
    )
    assert Path("far/game-29.toml").read_text() == Path("near/game-29.toml").read_text()

    source.write_text("def pick(state): raise RuntimeError('edited')")
    failed = totals(words, "--scheduler", cluster.address, status=2)
    assert "RuntimeError: edited" in failed["stopped"]
    assert Path(failed["failed_record"]).exists()


def test_a_bot_that_thinks_for_ever_is_stopped_on_a_worker(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("pondering.py").write_text(
        "import time\ndef pick(state):\n    for _ in range(3000): time.sleep(0.01)\n    1 / 0"
    )
    words = "league ubuild --bots pondering:pick,easy --games 2 --move-time 0.05 --json"
    standings = json.loads(sorrybox(f"{words} --scheduler {cluster.address}").stdout)
    assert standings["results"][0]["late"] == [2, 0]


def test_a_bot_that_the_workers_lack_is_reported(cluster):
    run = simulate("shakin --seats easy,tests.cli.own_bots:first --scheduler", cluster.address)
    assert run.exit_code == 1
    assert "the cluster can't play this match" in run.stderr
    assert "No module named 'tests" in run.stderr


def test_workers_with_other_sources_do_not_play(cluster, monkeypatch):
    monkeypatch.setattr(clusters, "FINGERPRINT", "0123abcd")
    assert "this machine has 0123abcd" in totals("shakin --scheduler", cluster.address, status=1)["stopped"]


def test_a_killed_worker_changes_nothing_and_a_killed_scheduler_loses_no_result(
    cluster, alone, tmp_path, monkeypatch
):
    table = tmp_path / "games.csv"
    data, rows_at_kill = totals_with_a_kill(cluster.workers[0], table, MATCH, "--scheduler", cluster.address)
    assert rows_at_kill < data["games"]
    assert (data, table.read_text()) == alone

    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 1)
    table, endless = tmp_path / "endless.csv", f"{MATCH} --games {10**9} --scheduler {cluster.address}"
    data, _ = totals_with_a_kill(cluster.scheduler, table, endless, status=1)
    assert data.pop("stopped") == "the connection to the scheduler was lost"
    assert data == totals(MATCH, "--games", data["games"])


def test_an_address_where_no_scheduler_answers_is_bad_input(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = simulate(f"shakin --scheduler tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert run.exit_code == 2
    assert "no Dask scheduler answers" in run.stderr
