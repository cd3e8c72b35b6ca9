"""The app's own files: the first download, flight mode, and new versions."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.app.phone import STARTING_MS, engine_ready
from tests.browser.builder import Builder
from tests.browser.games import RED_RUN, SPRINT, unfold
from tests.browser.test_screens import MISFITS
from tests.browser.test_shakin import first_choice

CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
  async (name) => [name.split("/").at(-2), (await (await caches.open(name)).keys()).map(({url}) => url)])))"""
LOOK_FOR_UPDATE = """async () => {
  const {installing} = await (await navigator.serviceWorker.ready).update();
  return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
}"""
ENGINE = "pyodide.asm.wasm"


def offline_ready(device):
    expect(device.page.locator(".app-line")).to_have_text("Ready to play offline.", timeout=STARTING_MS)


def version(device):
    return device.page.locator("html").get_attribute("data-app")


def test_after_one_broken_off_visit_everything_works_without_the_host(built_app, host, phone):
    url = host.publish(built_app, "games/sorrybox")
    host.cuts = lambda path: path.endswith(ENGINE)
    device = phone.open(url)
    device.sees("Maze workshop")
    device.sees("The download stopped at")
    paths = [path for path, _ in host.sent]
    first = host.sent[: next(n for n, path in enumerate(paths) if path.endswith("service-worker.js"))]
    assert any(path.endswith("screens/start.js") for path, _ in first)
    assert sum(size for _, size in first) < 300_000  # Even from a host that compresses nothing.
    device.link("U-Build Sorry!").click()
    device.sees("Who's playing?")

    host.cuts = lambda path: False
    device = phone.open(url)
    offline_ready(device)
    engine_ready(device)
    fetched = Counter(path.partition("?")[0] for path, _ in host.sent if "/engine/" in path)
    assert f"/games/sorrybox/engine/{ENGINE}" in fetched
    assert set(fetched.values()) == {1}
    assert all(path.startswith("/games/sorrybox/") for path, _ in host.sent)
    session = device.context.new_cdp_session(device.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

    host.__exit__()
    device = phone.open(url, offline=True)
    device.remember("speed", "instant")
    device.link("Shakin' Sorry!").click()
    device.button("Play").click()
    device.page.wait_for_url(re.compile("#/table/"), timeout=STARTING_MS)
    table = device.settled()
    while table["winner"] is None:
        table = device.play(first_choice(table))
    device.sees("wins!")

    builder = Builder(device)
    builder.choose("4×4")
    builder.paint("White wall", "b1-c1")
    device.page.get_by_role("button", name="Dice and Claw").click()
    builder.click(*["One blue face fewer", "One red face fewer"] * 5)
    device.page.get_by_label("Face 1 of the blue die").select_option("12")
    builder.click("Done", "Play")
    device.page.wait_for_url(re.compile("#/table/"))
    assert "b1-c1" in device.settled()["options"]["maze"]["white"]
    assert device.play("roll", *RED_RUN)["winner"] == 0
    unfold(device, "look-back")
    expect(device.page.locator(".review .chance-chart")).to_be_visible()
    assert device.errors == []


def test_a_new_version_comes_whole_waits_for_the_game_and_leaves_its_neighbour_alone(built_app, host, phone):
    device = phone.open(host.publish(built_app, "app"))
    offline_ready(device)
    device.url = host.publish(built_app, "app/beta")
    device.visit()
    offline_ready(device)
    old, before = version(device), device.page.evaluate(CACHED)
    engine_ready(device)
    device.start(**SPRINT)
    table = device.play("roll", RED_RUN[0])

    changes = {
        "locales/en.json": ("Maze workshop", "Maze studio"),
        "static/css/start.css": ("260px", "261px"),
    }
    new = host.revise("app/beta", changes)
    host.sent.clear()
    host.cuts = lambda path: path.endswith("start.css")
    assert device.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    host.cuts = lambda path: False
    assert device.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert not [path for path, _ in host.sent if "/engine/" in path]
    table = device.play(RED_RUN[1])
    playing = device.page
    device.new_tab()
    device.visit()
    device.sees("Maze workshop")
    device.button("Update to the new version").click()
    device.sees("open in another tab")
    assert version(device) == old != new

    playing.close()
    device.button("Update to the new version").click()
    device.sees("Maze studio")
    assert version(device) == new
    device.link("Continue your last game").click()
    engine_ready(device)
    assert device.settled() == table
    assert device.play(*RED_RUN[2:])["winner"] == 0
    after = device.page.evaluate(CACHED)
    assert after["app"] == before["app"]
    assert len(set(before["beta"]) - set(after["beta"])) == len(changes) + 1  # and index.html
    assert len(after["beta"]) == len(before["beta"])
    assert device.errors == []


def test_a_browser_that_cannot_run_it_is_told_so(built_app, host, phone):
    device = phone.open(host.publish(built_app, "app"), route=None)
    device.page.add_init_script("delete globalThis.WebAssembly")
    device.visit()
    expect(device.page.locator(".app-trouble")).to_contain_text("This browser can't run the Sorrybox app.")


def test_an_engine_that_fails_is_told_and_backups_and_installing_still_work(built_app, host, phone):
    url = host.publish(built_app, "app")
    (host.folder / "app" / "engine" / ENGINE).write_bytes(b"\0asm")
    device = phone.open(url, size=(360, 640))
    device.sees("can't be kept for offline play")
    expect(device.page.locator(".app-trouble")).to_contain_text("can't run in this browser just now")
    assert device.page.evaluate(MISFITS, False) + device.violations() == []
    device.button("Backup").click()
    assert device.page.evaluate(MISFITS, False) + device.violations() == []
    with device.page.expect_download():
        device.button("Save a backup").click()
