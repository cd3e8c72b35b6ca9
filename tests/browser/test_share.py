"""Sharing as a family does it, by the button or by `--share`: a laptop, and a phone on the same network."""

import re
import shlex

import pytest
from playwright.sync_api import Error, expect

from tests.browser.chromium import chromium, executable, launch
from tests.browser.device import Device
from tests.browser.family import add_members
from tests.browser.games import RED_RUN, SPRINT, unfold
from tests.browser.network import home_network
from tests.browser.test_together import sit_down
from tests.web.server_process import ServerProcess
from tests.web.serving import until

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o700)
    return str(path)


def phones_browser(phone, at_laptop, tmp_path, monkeypatch):
    command = shlex.join([*phone.prefix, executable() or at_laptop.browser_type.executable_path])
    monkeypatch.setenv(
        "SORRYBOX_CHROMIUM", script(tmp_path / "phone", f'exec {command} --no-proxy-server "$@"')
    )
    return launch(at_laptop.browser_type)


def test_one_button_lets_a_phone_in_and_shuts_it_out_again(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", script(tmp_path / "browser", f'echo "$1" > {shlex.quote(str(opened))}'))
    with (
        home_network(LAPTOP, PHONE) as (laptop, phone),
        laptop.entered(),
        ServerProcess(tmp_path, "--browser") as server,
        chromium() as at_laptop,
        phones_browser(phone, at_laptop, tmp_path, monkeypatch) as at_phone,
    ):
        home = f"http://{LAPTOP}:{server.port}"
        ada, bo = Device(at_laptop, server.url), Device(at_phone, home, size=(360, 640))
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            bo.visit()
        ada.start(seats=["human", "open"], **SPRINT)
        ada.sees("use the browser that Sorrybox opened")
        table = ada.table_id

        ada.new_tab()
        ada.page.goto(until(lambda: opened.exists() and opened.read_text().strip()))
        ada.link("Resume").click()
        ada.page.reload()  # The key outlasts it.
        ada.button("Let phones join").click()
        link = ada.page.get_by_label("Invitation link", exact=True)
        expect(link).to_have_value(f"{home}/#/table/{table}")
        assert any(f"can open {home}/" in line for line in server.process.stdout)
        bo.new_tab()
        sit_down(bo, link.input_value(), "Bo")
        ada.play("roll", RED_RUN[0], "end")
        bo.play("roll")
        key = opened.read_text().strip().partition("#home=")[2]
        assert bo.call("home_network", home_key=key) == {"switch": "none"}
        assert ada.errors + bo.errors == []

        ada.visit()
        ada.button("Stop letting phones join").click()
        bo.sees("Offline")
        assert any("no longer" in line for line in server.process.stdout)

        # The family's code has the same button, and the phone comes back by itself.
        add_members(ada, "Ada")
        ada.button("Add a device").click()
        ada.button("Let phones join").click()
        expect(link).to_have_value(re.compile(f"^{re.escape(home)}/#/family/"))
        expect(bo.page.locator(".offline")).to_be_empty()
        assert bo.play("move yellow large c4", "end")["player"] == 0


def test_a_phone_joins_by_the_invitation_over_plain_http_and_plays(tmp_path, monkeypatch):
    with (
        home_network(LAPTOP, PHONE) as (laptop, phone),
        laptop.entered(),
        ServerProcess(tmp_path, "--share") as server,
        chromium() as at_laptop,
    ):
        ada = Device(at_laptop, server.url)
        ada.start(seats=["human", "open"], **SPRINT)
        link = ada.page.get_by_label("Invitation link").input_value()
        assert link == f"http://{LAPTOP}:{server.port}/#/table/{ada.table_id}"

        with phones_browser(phone, at_laptop, tmp_path, monkeypatch) as at_phone:
            bo = Device(at_phone, link.split("/#")[0], size=(360, 640), is_mobile=True, has_touch=True)
            bo.page.goto(link)
            assert bo.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
            bo.page.get_by_label("Your name").fill("Bo")
            bo.button("Sit down").tap()
            ada.play("roll", RED_RUN[0], "end")
            expect(bo.page).to_have_title("Your turn · Sorrybox")
            bo.play("roll", "move yellow large c4", "end")
            ada.play("roll", *RED_RUN[1:])
            bo.sees("Red wins!")
            unfold(bo)
            bo.sees("This device checked the dice")
            assert ada.errors + bo.errors == []
