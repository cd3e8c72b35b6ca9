"""Nothing is lost: kills, second tabs, storage that fails, and backups."""

import json
from pathlib import Path

from playwright.sync_api import expect

from sorrybox.tables.store import Setup
from tests.app.phone import engine_ready
from tests.browser.family import restore, saved_backup
from tests.browser.games import RED_RUN, SPRINT, last_played
from tests.browser.test_screens import MISFITS

DATA = Path(__file__).parents[1] / "data"
# The engine's worker is made only once the test calls `release()`.
HOLD_ENGINE = """{
  const Real = Worker;
  window.Worker = class {
    held = [];
    constructor(...how) {
      window.release = () => {
        const real = Object.assign(new Real(...how), {onmessage: this.onmessage, onerror: this.onerror});
        this.postMessage = (text) => real.postMessage(text);
        this.held.forEach(this.postMessage);
      };
    }
    postMessage(text) { this.held.push(text); }
  };
}"""
ROWS = """async () => (await import("./static/app/database.js")).allRows()"""
PREVIEW = """async (id) => (await import("./static/app/previews.js")).previewOf(id)"""
# Version 1 of the database, made by hand, as a later version of the app would find it.
OLD_DATABASE = """(sample) => new Promise((resolve) => {
  const request = indexedDB.open("sorrybox /app/", 1);
  request.onupgradeneeded = () => {
    for (const name of ["heads", "steps", "previews"]) {
      const store = request.result.createObjectStore(name);
      for (const [id, value] of Object.entries(sample[name])) store.put(value, id);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
STORED_VERSION = """() => new Promise((resolve) => {
  indexedDB.open("sorrybox /app/").onsuccess = ({target: {result}}) => {
    result.close();
    resolve(result.version);
  };
})"""
# The upgrade makes its new store, and then stays open until the browser is killed.
ENDLESS_UPGRADE = """async () => {
  const create = IDBDatabase.prototype.createObjectStore;
  const {allRows} = await import("./app/static/app/database.js");
  await new Promise((resolve) => {
    IDBDatabase.prototype.createObjectStore = function (name) {
      const store = create.call(this, name);
      const write = () => (store.put("half", "done").onsuccess = () => resolve(void write()));
      write();
    };
    allRows();
  });
}"""


def blank(phone, host):
    """A new start of the browser, on a page of the app's host that runs nothing."""
    (host.folder / "blank.html").write_text('<link rel="icon" href="data:,">')
    device = phone.open(host.url("app"), route=None)
    device.page.goto(host.url("blank.html"))
    return device


def backed_up(device):
    device.visit()
    device.button("Backup").click()
    return saved_backup(device)


def actions_by_table(device):
    return [[action for action, _ in json.loads(row["steps"])] for row in device.page.evaluate(ROWS)]


def test_after_a_kill_the_turn_is_drawn_before_the_engine_is_up_with_the_same_dice(built_app, host, phone):
    url = host.publish(built_app, "app")
    device = phone.open(url)
    engine_ready(device)
    device.start(blue_die=list(range(3, 13)), red_die=["wall"])  # With a wall to move, the turn won't pass.
    table = device.play("roll")
    table = device.play(move := table["choices"]["moves"][0]["action"])
    (row,) = device.page.evaluate(ROWS)
    phone.kill()

    device = blank(phone, host)
    device.page.evaluate("localStorage.clear()")  # A killed browser may or may not have written the token.
    device.page.add_init_script(HOLD_ENGINE)
    device.visit()
    device.link("Continue your last game").click()
    expect(device.page.locator("[data-table]")).to_have_attribute("data-version", str(table["version"]))
    space = table["view"]["pawns"]["red"]["large"]
    expect(device.pawn("red large")).to_have_attribute("data-space", space)
    device.button("Undo").click()
    expect(device.page.locator(".app-waiting")).to_be_visible()
    device.page.evaluate("release()")
    engine_ready(device)
    assert device.settled(after=table["version"])["events"] == table["events"][:1]
    device.ask("act", version=3, action=move)
    device.ask("act", version=4, action="end")
    rolled = last_played(device.play("roll"))["action"]
    state = Setup(**json.loads(row["head"])["setup"]).start().play("roll").play(move).play("end").play("roll")
    assert rolled == state.steps[-1].action
    assert device.errors == []


def test_two_tabs_share_a_game_and_full_storage_is_told_and_loses_nothing(built_app, host, phone):
    url = host.publish(built_app, "app")
    device = phone.open(url)
    engine_ready(device)
    table, first = device.start(**SPRINT), device.page
    device.new_tab()
    device.visit(f"/table/{table['id']}")
    engine_ready(device)
    table, second = device.play("roll"), device.page
    for page, action in zip([first, second], RED_RUN, strict=False):
        device.page = page
        page.bring_to_front()
        device.settled(after=table["version"] - 1)
        table = device.play(action)

    # Chromium looks at its quota only now and then, so that is set before it first does.
    device = blank(phone, host)
    session = device.context.new_cdp_session(device.page)
    origin = device.page.evaluate("origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    device.visit(f"/table/{table['id']}")
    engine_ready(device)
    device.button("Undo").click()
    expect(device.page.locator(".app-trouble")).to_contain_text("storage is full")
    assert device.settled() == table
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})

    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"top": 47, "bottom": 34}})
    assert device.play(RED_RUN[2])["steps"] == 4
    expect(device.page.locator(".app-trouble")).to_be_hidden()
    box = device.page.locator("[data-table]").bounding_box()
    assert (box["y"], box["y"] + box["height"]) == (47, 760 - 34)
    assert device.page.evaluate(MISFITS, True) == []
    assert device.errors == []


def test_refused_storage_is_told(built_app, host, phone):
    host.publish(built_app, "app")
    device = blank(phone, host)
    device.page.add_init_script(HOLD_ENGINE)
    device.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    device.visit()
    expect(device.page.locator(".app-trouble")).to_contain_text("won't let Sorrybox save games")
    device.button("Backup").click()
    device.sees("has not promised to keep your games")


def test_version_1_opens_after_a_kill_in_its_upgrade_and_backups_restore_without_losing_or_doubling(
    built_app, host, phone
):
    host.publish(built_app, "app")
    sample = json.loads((DATA / "app-database-1.json").read_text())
    device = blank(phone, host)
    device.page.evaluate(OLD_DATABASE, sample)
    device.page.evaluate(ENDLESS_UPGRADE)
    phone.kill()
    device = blank(phone, host)
    assert device.page.evaluate(STORED_VERSION) == 1
    device.visit()
    engine_ready(device)
    expect(device.page.locator(".saved")).to_have_count(2)
    for left in (1, 0):
        device.button("Delete").first.click()
        device.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(device.page.locator(".saved")).to_have_count(left)

    old = (DATA / "app-backup-1.json").read_bytes()
    device.button("Backup").click()
    refusals = {
        b"game = 'shakin'": "not a Sorrybox backup",
        old.replace(b'"version": 1', b'"version": 3'): "from a newer Sorrybox",
        old[:-200]: "damaged or cut short",
        old.replace(b"roll", b"rolk", 1): "damaged or cut short",
    }
    for content, words in refusals.items():
        restore(device, content)
        device.sees(words)
    assert device.page.evaluate(ROWS) == []
    restore(device, old)
    device.sees("Restored 2 games")
    restore(device, old)
    device.sees("no game that is missing")
    device.button("Close").click()
    expect(device.page.locator(".saved")).to_have_count(2)
    device.visit("/new/ubuild")
    expect(device.page.get_by_label("Player 1's name")).to_have_value("Ada")
    device.button("Change maze").click()
    expect(device.page.get_by_text("Ada's den")).to_have_count(1)
    samples = actions_by_table(device)

    def games():
        return sorted(each for each in actions_by_table(device) if each not in samples)

    device.start(**SPRINT)
    route = f"/table/{device.table_id}"
    device.play("roll", RED_RUN[0])
    further, played = backed_up(device), games()
    device.visit(route)
    device.ask("undo", version=2)
    behind = backed_up(device)
    restore(device, further)
    device.sees("Restored 1 game")
    assert device.page.evaluate(PREVIEW, route.split("/")[-1]) is None  # It no longer shows what is stored.
    restore(device, behind)
    device.sees("no game that is missing")
    assert games() == played

    device.visit(route)
    device.ask("undo", version=device.settled()["version"])
    other = device.play(other_move := device.table()["choices"]["moves"][0]["action"])
    assert other_move != RED_RUN[0]
    backed_up(device)
    for words in ("Restored 1 game", "no game that is missing"):
        restore(device, further)
        device.sees(words)
    assert games() == sorted([*played, [played[0][0], other_move]])
    device.button("Close").click()
    expect(device.page.locator(".saved")).to_have_count(4)
    assert device.call("look", table=other["id"])["events"] == other["events"]
    assert device.errors == []
