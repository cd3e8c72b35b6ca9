"""A real Dask scheduler and two worker processes, on loopback. The tests run in order, and take it apart."""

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

from sorrybox.analysis import cluster as clusters
from tests.cli.simulating import simulate, totals, wait_until

_PRIVATE = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file scheduler.json"
_SCHEDULER = f"scheduler --port 0 --idle-timeout 300s {_PRIVATE}"
_WORKER = f"worker --nthreads 1 --no-nanny --death-timeout 120 --local-directory . {_PRIVATE}"

MATCH = "ubuild --seats normal,easy --games 10000 --seed 11 --rotate"


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        processes = []
        for words in _SCHEDULER, _WORKER, _WORKER:
            command = [sys.executable, "-m", "dask", *words.split()]
            processes.append(stack.enter_context(subprocess.Popen(command, cwd=folder)))
            stack.callback(processes[-1].kill)
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield Cluster(
            json.loads((folder / "scheduler.json").read_text())["address"], processes[0], processes[1:]
        )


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
    for crew in ("--workers", 2), ("--scheduler", cluster.address):
        assert (totals(MATCH, "--csv", table, *crew), table.read_text()) == alone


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


def test_a_bot_that_the_workers_lack_is_reported(cluster):
    run = simulate("shakin --seats easy,tests.cli.own_bots:first --scheduler", cluster.address)
    assert run.exit_code == 1
    assert "the cluster can't play this match" in run.stderr
    assert "No module named 'tests" in run.stderr


def test_killing_a_worker_mid_run_changes_nothing(cluster, alone, tmp_path):
    table = tmp_path / "games.csv"
    data, rows_at_kill = totals_with_a_kill(cluster.workers[0], table, MATCH, "--scheduler", cluster.address)
    assert rows_at_kill < data["games"]
    assert (data, table.read_text()) == alone


def test_losing_the_scheduler_keeps_the_results_so_far(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 1)
    table, endless = tmp_path / "games.csv", f"{MATCH} --games {10**9} --scheduler {cluster.address}"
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
