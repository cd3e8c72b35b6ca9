"""`sorrybox join`, against a server of the test's own."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.cli.running import sorrybox
from tests.tables.devices import QUICK_WIN, WINNING_MOVES
from tests.web.server_process import ServerProcess
from tests.web.serving import bearer, page_of, serving, until

BOT = "def idle(state):\n    return 'end' if 'end' in state.legal_actions() else state.legal_actions()[0]\n"


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SORRYBOX_DATA", str(tmp_path / "guest"))
    monkeypatch.setenv("no_proxy", "*")
    (tmp_path / "lazy.py").write_text(BOT)


@contextmanager
def joined(link, *flags):
    command = [sys.executable, "-m", "sorrybox", "join", link, "--bot", "lazy:idle", *flags]
    with subprocess.Popen(command, env=os.environ, stdout=subprocess.PIPE, text=True) as guest:
        try:
            yield guest
        finally:
            guest.kill()


def test_a_bot_keeps_its_seat_through_a_restart_of_either_end_and_stays_for_a_rematch(tmp_path):
    with ServerProcess(tmp_path / "server") as server, httpx.Client(base_url=server.url) as client:
        wish = {"game": "ubuild", "options": QUICK_WIN, "seats": ["human", "open", "open"]}
        made = client.post("/api/tables", json=wish).json()
        at, route = {"table": made["id"], "token": made["token"]}, f"/api/tables/{made['id']}"
        link = f"{server.url}/#/table/{made['id']}"

        def now():
            return client.get(route).json()

        def play(*actions):
            for action in actions:
                version = until(lambda: (table := now())["player"] == 0 and table)["version"]
                move = {"version": version, "action": action}
                client.post(f"{route}/actions", json=move, headers=bearer(made["token"])).raise_for_status()

        with joined(link):
            seat = until(lambda: (seat := now()["seats"][1]).get("program") and seat)
            assert (seat["name"], seat["present"]) == ("idle", True)
        until(lambda: not now()["seats"][1]["present"])
        with page_of(client) as page:
            page.call("use_bot", **at, seat=1)
        with joined(link, "--stay") as guest:
            until(lambda: now()["seats"][1]["bot"] is None)
            assert now()["seats"][2]["kind"] == "open"
            with page_of(client) as page:
                page.call("open_seat", **at, seat=2)
                page.call("join", table=made["id"], token=(third := "3" * 22), name="", seated=0)
            server.kill()
            server.start()
            play("roll", WINNING_MOVES[0], "end")
            assert until(lambda: (table := now())["player"] == 2 and table)["turn"] == 3
            with page_of(client) as page:
                page.call("use_bot", table=made["id"], token=third, seat=2)
                if until(lambda: (table := now())["player"] in (0, None) and table)["winner"] is None:
                    play("roll", *WINNING_MOVES[1:])
                route = f"/api/tables/{page.call('rematch', **at)['id']}"
                until(lambda: now()["seats"][1].get("program"))
                page.call("delete", table=route.rpartition("/")[2], token=made["token"])
            assert guest.wait() == 2
            assert "wins!" in guest.stdout.read()


def test_a_built_in_bot_plays_to_the_end_and_bad_links_name_their_cause(tmp_path):
    with serving(tmp_path) as client:
        wish = {"game": "shakin", "seats": ["open", "easy", "normal"]}
        link = f"{client.base_url}/#/table/{client.post('/api/tables', json=wish).json()['id']}"
        played = sorrybox(f"join {link} --bot normal --name Ada")
        assert (played.exit_code, played.stdout.strip().endswith("wins!")) == (0, True)
        for command, cause in [
            (f"{link} --name Bo", "seat"),
            (f"{client.base_url}/#/table/nothing", "table"),
            (f"{client.base_url}/#/", "not a table's invitation"),
            (link.replace("http", "file"), "not a table's invitation"),
        ]:
            refused = sorrybox(f"join {command} --bot easy")
            assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr
    assert "doesn't answer" in sorrybox(f"join {link} --bot easy").stderr
