"""`sorrybox serve` as a process: orderly stops, and a start with no room on the disk."""

import errno
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from types import SimpleNamespace

import httpx
import pytest

from sorrybox.storage import failures
from sorrybox.storage.database import Database
from tests.web.server_process import ServerProcess
from tests.web.serving import PATIENCE, Visitor

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these signals and limits are Unix's")


@pytest.mark.parametrize("signals", ["SIGHUP", "SIGTERM", "SIGINT SIGINT SIGINT"])
def test_the_file_alone_is_whole_after_an_orderly_stop(tmp_path, signals, request):
    # A run under nohup would pass its deafness on to the server.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    with (
        ServerProcess(tmp_path / "data") as running,
        httpx.Client(base_url=running.url, timeout=PATIENCE, trust_env=False) as client,
    ):
        host = Visitor.create(client)
        host.play("roll")
        with host.present():
            for name in signals.split():
                running.process.send_signal(getattr(signal, name))
                time.sleep(0.02)
            running.process.communicate(timeout=PATIENCE)
    copy = Database(shutil.copy(tmp_path / "data" / "tables.sqlite3", tmp_path / "copy"))
    assert len(copy.read(host.id).steps) == 1
    copy.close()


@pytest.mark.parametrize("is_new", [True, False])
def test_a_start_on_a_full_disk_names_the_disk_and_advises_no_restore(tmp_path, is_new):
    if not is_new:
        Database(tmp_path / "tables.sqlite3").close()
    serve = [
        sys.executable,
        "-B",
        "-m",
        "sorrybox",
        "serve",
        "--port",
        "0",
        "--no-browser",
        "--data",
        tmp_path,
    ]
    run = subprocess.run(
        ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *serve], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (run.returncode, "disk is full" in run.stderr, "backup" in run.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("code", "free", "cause"),
    [
        (sqlite3.SQLITE_CANTOPEN, 0, "the disk is full."),
        (sqlite3.SQLITE_IOERR_SHMSIZE, 0, "the disk is full."),
        (sqlite3.SQLITE_CANTOPEN, 10**9, "may write"),
        (sqlite3.SQLITE_READONLY_DIRECTORY, 0, "may write"),
        (sqlite3.SQLITE_BUSY, 0, "another program"),
        (sqlite3.SQLITE_CORRUPT, 0, "Restore"),
    ],
)
def test_a_restore_is_advised_only_for_damage(tmp_path, monkeypatch, code, free, cause):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    said = failures.cause(error, tmp_path)
    assert (cause in said, "Restore" in said) == (True, cause == "Restore")
    assert "disk is full" in failures.cause(OSError(errno.ENOSPC, ""), tmp_path)


def test_ctrl_c_waits_neither_for_the_compiler_nor_for_a_request(tmp_path, capfd):
    running = ServerProcess(tmp_path / "data")
    running.environment["SORRYBOX_CACHE"] = str(cache := tmp_path / "cache")
    running.launch()
    try:
        with socket.create_connection(("127.0.0.1", running.port)) as waiting:
            waiting.sendall(b"GET /api/tables/any HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert not httpx.get(f"{running.url}/api/health", timeout=PATIENCE, trust_env=False).json()[
                "ready"
            ]
            running.process.send_signal(signal.SIGINT)
            assert running.process.wait(PATIENCE) == 0
    finally:
        running.kill()
    assert not list(cache.glob("kernels/sorrybox.bots*"))
    assert "Traceback" not in capfd.readouterr().err
    assert not (tmp_path / "data" / "tables.sqlite3-wal").exists()
