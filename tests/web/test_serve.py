"""`sorrybox serve`: starting, being refused a start, and being killed."""

import socket
import sys
import threading
import webbrowser

import httpx
import psutil
import pytest
import uvicorn
from typer.testing import CliRunner

from sorrybox.cli.app import app
from sorrybox.storage.folder import Folder, FolderBusyError
from sorrybox.tables import warmup
from sorrybox.web import listening, server
from sorrybox.web.addresses import Reach
from tests.web.server_process import ServerProcess
from tests.web.serving import PATIENCE, Visitor, page_of, refusal, serving, until


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs the command up to the point where it would start answering."""
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr(server, "tune_process", lambda: None)
    return lambda *flags: CliRunner().invoke(app, ["serve", "--data", str(tmp_path / "data"), *flags])


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setenv("BROWSER", "unused")
    monkeypatch.setattr(webbrowser, "open", lambda url: not opened.append(url))
    opened = []
    return opened


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_it_listens_on_loopback_and_gives_the_home_key_only_to_the_browser(serve, opened):
    output = serve("--port", "0").output
    page, _, key = until(lambda: opened)[0].partition("#home=")
    assert page.startswith("http://127.0.0.1:")
    assert output.startswith(f"Sorrybox is at {page}\n")
    assert len(key) >= 32
    assert key not in output


def test_a_taken_default_port_is_passed_over(serve, taken_port, monkeypatch):
    monkeypatch.setattr(listening, "NEAR_PORTS", [taken_port])
    result = serve("--no-browser")
    assert result.exit_code == 0
    assert f":{taken_port}/" not in result.output


def test_the_port_of_the_last_start_is_tried_first(tmp_path):
    with Folder(tmp_path) as folder:
        assert listening.usual_ports(Folder.last_url(tmp_path))[:2] == [8642, 8643]
        folder.note_url("http://127.0.0.1:8644/")
    assert listening.usual_ports(Folder.last_url(tmp_path))[:3] == [8644, 8642, 8643]


def test_sharing_prints_the_home_address_and_its_qr_code(serve, monkeypatch):
    asked, listen = [], listening.listen
    monkeypatch.setattr(listening, "listen", lambda host, _: asked.append(host) or listen("127.0.0.1", [0]))
    monkeypatch.setattr(Reach, "shared_urls", lambda _: ["http://192.168.1.20:8642/"])
    output = serve("--share", "--no-browser").output
    assert asked == ["0.0.0.0"]
    assert "http://192.168.1.20:8642/" in output
    assert output.count("█▀▀▀▀▀█") >= 2  # The tops of the finder patterns.


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "TAKEN"], "can't listen on 127.0.0.1, port"),
        (["--share", "--host", "localhost"], "--share"),
        (["--allow-host", "*"], "--allow-host"),
        (["--proxy", "somewhere"], "--proxy"),
        (["--data", __file__], "it is a file"),
    ],
)
def test_a_bad_start_names_its_cause(serve, taken_port, flags, cause):
    result = serve("--no-browser", *(flag.replace("TAKEN", str(taken_port)) for flag in flags))
    assert result.exit_code == 2
    assert cause in result.output


def test_a_second_start_opens_the_first_or_says_where_it_is(serve, opened, tmp_path):
    with Folder(tmp_path / "data") as first:
        first.note_url("http://127.0.0.1:8642/")
        assert (serve().exit_code, opened) == (0, ["http://127.0.0.1:8642/"])
        refused = serve("--port", "0")
    assert refused.exit_code == 2
    assert "another Sorrybox server is using this folder, at http://127.0.0.1:8642/" in refused.output


def test_the_page_is_served_while_the_rules_compile(tmp_path, monkeypatch):
    compiled, rehearse = threading.Event(), warmup.rehearse_rules
    monkeypatch.setattr(warmup, "rehearse_rules", lambda: compiled.wait(PATIENCE) and rehearse())
    with serving(tmp_path) as client:
        assert client.get("/api/health").json() == {"status": "ok", "ready": False}
        assert client.get("/").status_code == 200
        with page_of(client) as page:
            assert page.call("defaults")["bots"]
            assert page.call("my_tables", tokens=[]) == {"tables": []}
        threading.Timer(0.05, compiled.set).start()
        Visitor.create(client)
        assert client.get("/api/health").json()["ready"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_and_then_a_kill_lose_nothing_acknowledged(tmp_path):
    with (
        ServerProcess(tmp_path) as running,
        httpx.Client(base_url=running.url, timeout=PATIENCE, trust_env=False) as client,
    ):
        with pytest.raises(FolderBusyError):
            Folder(tmp_path)
        host = Visitor.create(client, blue_die=[3])
        table = host.play("roll")
        process = psutil.Process(running.process.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "tables.sqlite3-wal").stat().st_size, roomy[1]))
        assert refusal(host.attempt("move red large b1")) == (507, "not_stored")
        assert host.get() == table
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        table = host.play("move red large c1")
        running.kill()
        running.start()
        assert host.get() == table
