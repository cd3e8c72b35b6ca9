"""One file carries a household between the offline app and a server."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.app_device import AppDevice
from tests.browser.family import (
    MAZES,
    PAIRING,
    PROGRESS,
    SEATED,
    add_members,
    confirm,
    expect_podium,
    restore,
    saved_backup,
    seats,
    win,
)
from tests.browser.games import SPRINT
from tests.browser.test_storage import released

DATA = Path(__file__).parents[1] / "data"


def open_backups(device):
    device.visit("/family")
    device.button("Backup").click()


def essence(file):
    """All but each game's tokens and counters, and the seed of rolls to come."""
    whole = json.loads(file)
    for row in whole["tables"]:
        head = json.loads(row.pop("head"))
        seats = [seat | {"household": None} for seat in head["seating"]["seats"]]
        seed = head["setup"]["seed"] if head["progress"]["winner"] is not None else None
        row["steps"] = [action for action, _ in json.loads(row["steps"])]
        row["game"] = [head["setup"]["options"], seed, head["seating"] | {"seats": seats}, head["updated"]]
    return whole["tables"], whole["household"], whole["remembered"]


def test_a_file_goes_from_the_app_to_a_server_and_back_unchanged(browser, app_url, server, device):
    app = AppDevice(browser, app_url)
    add_members(app, "Ada", "Bo")
    win(app, "Bo", "Ada")
    app.start(seats=seats("Ada", "Bo"), **SPRINT)
    app.page.evaluate(SEATED, app.table_id)
    app.play("roll")
    app.remember("mazes", released("mazes"))
    app.page.evaluate(PROGRESS, ["Ada", "raise", "stars", "one", 3])
    mazes = app.page.evaluate(MAZES)
    open_backups(app)
    file = saved_backup(app)

    device.page.goto(f"{device.url}/#home=the-owners-key")
    device.sees("Maze workshop")
    open_backups(device)
    for words in ("1 more game counts", "no game that is missing"):
        restore(device, file)
        device.sees(words)
    back = saved_backup(device)
    assert essence(back) == essence(file)
    kept = device.page.evaluate(PAIRING)
    assert not any(secret.encode() in back for secret in (kept["key"][32:], kept["token"], "the-owners-key"))
    device.button("Close").click()
    expect_podium(device, ("Bo", 1), ("Ada", 0))

    restore(app, back)
    app.sees("no game that is missing")
    assert essence(saved_backup(app)) == essence(file)
    app.empty()
    open_backups(app)
    restore(app, back)
    app.sees("Restored 2 games")
    assert essence(saved_backup(app)) == essence(file)

    # The household is in the app's database, whatever becomes of the browser's small storage.
    app.page.evaluate("localStorage.clear()")
    app.page.reload()
    expect_podium(app, ("Bo", 1), ("Ada", 0))
    assert app.page.evaluate(PROGRESS, ["Ada", "best", "stars", "one"]) == 3
    assert app.page.evaluate(MAZES) == mazes
    app.page.get_by_text("For grown-ups").click()
    app.button("Erase the family").click()
    confirm(app, "Erase the family")
    app.sees("Who wins most")
    assert app.errors == []
    app.context.close()


def test_each_version_of_the_file_opens_on_a_server(server, device):
    open_backups(device)
    for version in (1, 2):
        restore(device, (DATA / f"app-backup-{version}.json").read_bytes())
        device.sees("Restored 2 games" if version == 1 else "1 more game counts")
    device.button("Close").click()
    device.page.get_by_label("All time").check()
    expect_podium(device, ("Bo", 1), ("Ada", 0))
    assert device.page.evaluate(PROGRESS, ["Ada", "best", "stars", "one"]) == 3
    device.visit()
    expect(device.page.locator(".saved")).to_have_count(4)
