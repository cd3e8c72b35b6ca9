"""`sorrybox serve --share` as a family runs it: a laptop, and a phone on the same network."""

import shlex

from playwright.sync_api import expect

from tests.browser.chromium import chromium, executable, launch
from tests.browser.device import Device
from tests.browser.games import RED_RUN, SPRINT
from tests.browser.network import home_network
from tests.web.server_process import ServerProcess

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"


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

        command = shlex.join([*phone.prefix, executable() or at_laptop.browser_type.executable_path])
        script = tmp_path / "phone"
        script.write_text(f'#!/bin/sh\nexec {command} --no-proxy-server "$@"\n')
        script.chmod(0o700)
        monkeypatch.setenv("SORRYBOX_CHROMIUM", str(script))
        with launch(at_laptop.browser_type) as at_phone:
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
            bo.sees("This device checked the dice")
            assert ada.errors + bo.errors == []
