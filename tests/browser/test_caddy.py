"""The recipe for another town, from the files that docs/hosting.md shows: real Caddy, with its local TLS."""

import re
import shlex
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import launch_options
from tests.browser.device import Device
from tests.browser.games import RED_RUN, SPRINT
from tests.browser.machine import program
from tests.web.server_process import ServerProcess
from tests.web.serving import until

ROOT = Path(__file__).parents[2]
CADDYFILE, UNIT = ROOT / "deploy" / "Caddyfile", ROOT / "deploy" / "sorrybox.service"
NAME = "games.example.org"  # Never looked up: each client here is told that it is loopback.
# Its own certificates, which no trust store is told of; loopback only; no admin port and no port 80.
ON_LOOPBACK = """
local_certs
skip_install_trust
ocsp_stapling off
default_bind 127.0.0.1
auto_https disable_redirects
admin off
"""
STATUS = "async (path) => (await fetch(path)).status"


def service_flags():
    """Those of the unit's command, but for the port."""
    command = shlex.split(re.search(r"^ExecStart=(.*)", UNIT.read_text(), re.MULTILINE)[1])
    flags = command[command.index("serve") + 1 :]
    at = flags.index("--port")
    assert f"{{$SORRYBOX_PORT:{flags[at + 1]}}}" in CADDYFILE.read_text()
    return flags[:at] + flags[at + 2 :]


@contextmanager
def caddy(folder, upstream):
    """Yields its port, once it shows a certificate for the name from the authority that it has made."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "SORRYBOX_SITE": f"{NAME}:{port}",
        "SORRYBOX_PORT": str(upstream),
        "SORRYBOX_CADDY_OPTIONS": ON_LOOPBACK,
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)),
    }
    command, log = [program("caddy"), "run", "--config", CADDYFILE], folder / "caddy.log"

    def is_up():
        assert process.poll() is None, log.read_text()
        with suppress(OSError):
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            with socket.create_connection(("127.0.0.1", port)) as line:
                trust.wrap_socket(line, server_hostname=NAME).close()
                return True
        return False

    with log.open("w") as output, subprocess.Popen(command, env=settings, stderr=output) as process:
        try:
            until(is_up)
            yield port
        finally:
            process.kill()


def test_the_docs_show_both_files_whole():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert [file.name for file in (CADDYFILE, UNIT) if f"\n{file.read_text()}```" not in page] == []


def test_two_towns_finish_a_game_through_caddy(tmp_path, browser):
    program("caddy")
    options = launch_options()
    options["args"] = [*options["args"], "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    with (
        ServerProcess(tmp_path / "games", *service_flags()) as server,
        caddy(tmp_path, server.port) as port,
        browser.browser_type.launch(**options) as far_away,
    ):
        site = f"https://{NAME}:{port}"
        ada, nana = (Device(far_away, site, ignore_https_errors=True) for _ in range(2))
        ada.start(seats=["human", "open"], **SPRINT)
        link = ada.page.get_by_label("Invitation link", exact=True).input_value()
        assert link == f"{site}/#/table/{ada.table_id}"
        # Caddy connects from loopback, and yet its visitors are not at the server's machine.
        assert ada.call("home_network", home_key="") == {"switch": "none"}

        nana.page.goto(link)
        assert nana.page.evaluate("isSecureContext")
        nana.page.get_by_label("Your name").fill("Nana")
        nana.button("Sit down").click()
        ada.play("roll", RED_RUN[0], "end")
        expect(nana.page).to_have_title("Your turn · Sorrybox")
        nana.play("roll", "move yellow large c4", "end")
        ada.play("roll", *RED_RUN[1:])
        for device in (ada, nana):
            device.sees("Red wins!")
        assert ada.errors + nana.errors == []

        server.kill()
        assert nana.page.evaluate(STATUS, f"/api/tables/{ada.table_id}") == 502
    assert ada.table_id not in (tmp_path / "caddy.log").read_text()
