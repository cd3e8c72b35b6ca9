"""What the browser remembers: across tabs, across versions, and when it refuses."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.workshop.mazes import POCKET

pytestmark = pytest.mark.page_only

# As the first release left it after some building and a game.
RELEASED = json.loads((Path(__file__).parents[1] / "data" / "browser-storage-1.json").read_text())
STORAGE = "async ([name, ...facts]) => (await import('./static/lib/storage.js'))[name](...facts)"
FILL_UP = """() => {
  for (let size = 2 ** 23, key = 0; size >= 1; key++) {
    try { localStorage.setItem(key, "x".repeat(size)); } catch { size = Math.floor(size / 2); }
  }
}"""
FORBID = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("Denied", "SecurityError"); }});"""
# Starts keeping tokens, and returns at once so that another tab can start too.
KEEP_TOKENS = """async (tab) => {
  const {keepToken} = await import("./static/lib/tables.js");
  window.keeping = (async () => {
    for (let table = 0; table < 100; table++) {
      keepToken(`${tab}-${table}`, "token");
      await new Promise((go) => setTimeout(go));
    }
  })();
}"""
HAS_TOKENS = """async () => {
  const {tokenOf} = await import("./static/lib/tables.js");
  return [0, 1].every((tab) => [...Array(100).keys()].every((table) => tokenOf(`${tab}-${table}`)));
}"""
TOKEN = "async (id) => (await import('./static/lib/tables.js')).tokenOf(id)"
# Reads what the first release kept whole. After so many writes none gets through, as after a kill.
SPLIT = """async ([table, writes]) => {
  const {tokenOf} = await import("./static/lib/tables.js");
  const {keptMazes} = await import("./static/setup/design.js");
  for (const name of ["setItem", "removeItem"]) {
    const real = Storage.prototype[name];
    Storage.prototype[name] = function (...facts) { if (writes-- > 0) real.apply(this, facts); };
  }
  return [tokenOf(table), keptMazes.entries().map(([, draft]) => draft)];
}"""


def released(name):
    return json.loads(RELEASED[f"sorrybox.{name}"])["value"]


def put(device, texts):
    device.visit()
    device.sees("Maze workshop")
    device.page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)


def test_released_storage_opens_whole_and_its_chosen_maze_follows_the_kept_one(device):
    put(device, RELEASED)
    [(table, token)] = released("tokens").items()
    assert device.page.evaluate(TOKEN, table) == token
    builder, bench = Builder(device), released("workshop")
    expect(device.page.get_by_role("switch", name="All four")).not_to_be_checked()
    for draft in reversed(bench["drafts"]):
        assert builder.draft == draft
        device.page.keyboard.press("Control+Z")
    for _ in bench["drafts"]:
        device.page.keyboard.press("Control+Y")
    builder.click("Keep", "Replace")
    device.sees("is kept")

    device.visit("/new/ubuild")
    expect(device.page.get_by_label("Player 1's name")).to_have_value("Ada")
    table = builder.play()
    assert table["options"]["maze"]["white"] == ["b1-c1"] != released("design")["maze"]["white"]
    assert table["settings"]["speed"] == "fast"


def test_released_storage_outlasts_a_kill_after_any_write_of_its_migration(device):
    [(table, token)] = released("tokens").items()
    device.visit("/parked")  # The start screen would read the storage too, at a moment of its own.
    for writes in range(1, 4):
        device.page.reload()
        device.link("All games").wait_for()
        device.page.evaluate(
            "(texts) => { localStorage.clear(); Object.assign(localStorage, texts) }", RELEASED
        )
        device.page.evaluate(SPLIT, [table, writes])
        assert device.page.evaluate("'sorrybox.mazes' in localStorage")
        device.page.reload()
        device.link("All games").wait_for()
        assert device.page.evaluate(SPLIT, [table, 99]) == [token, released("mazes")]


def test_two_tabs_lose_no_draft_history_maze_or_token(device):
    one = Builder(device, POCKET)
    device.new_tab()
    two = Builder(device)
    for builder, name, slot in [(one, "One", "a1-b1"), (two, "Two", "a3-b3")]:
        builder.page.get_by_label("Name").fill(name)
        builder.paint("White wall", slot)
        builder.page.get_by_role("button", name="Keep").click()
        expect(builder.page.locator(".toast")).to_contain_text("is kept")
    first, second = one.draft, two.draft
    one.page.reload()
    expect(one.page.get_by_label("Name")).to_have_value("One")
    assert one.draft == first != second

    for tab, builder in enumerate([one, two]):
        builder.page.evaluate(KEEP_TOKENS, tab)
    for builder in (one, two):
        builder.page.evaluate("keeping")
    one.page.close()
    two.click("Open")
    expect(device.button("One")).to_have_count(2)  # Kept, and as a draft.
    expect(device.button("Two")).to_have_count(1)
    device.button("One").last.click()
    assert two.draft == first
    two.click("Undo", "Undo", "Open")
    assert two.maze == POCKET
    device.button("Two").last.click()
    assert two.draft == second
    assert two.page.evaluate(HAS_TOKENS)


def test_a_draft_outlives_its_tab_though_another_tab_took_it_up_and_undid_it(device):
    one = Builder(device, POCKET)
    one.page.get_by_label("Name").fill("One")
    device.new_tab()
    two = Builder(device)
    expect(two.page.get_by_label("Name")).to_have_value("One")
    two.click("Undo", "Clear")
    one.page.wait_for_function("() => Object.values(localStorage).every((text) => !text.includes('One'))")
    one.page.goto("about:blank")
    two.page.wait_for_function("() => Object.values(localStorage).some((text) => text.includes('One'))")
    two.click("Open")
    expect(device.button("One")).to_be_visible()


def test_newer_and_damaged_values_are_worked_beside_and_never_overwritten(device):
    newer = json.dumps({"version": 2, "value": {"from": "the future"}})
    names = ["mazes", "mazes/x", "tokens", "workshop", "design", "workshop-repeat"]
    theirs = {f"sorrybox.{name}": newer for name in names} | {"sorrybox.plan": '{"version":1,"value":{"se'}
    put(device, theirs)
    builder = Builder(device)
    builder.repeat(False)
    builder.choose("4×4")
    builder.click("Change players")
    device.page.get_by_label("Player 1's name").fill("Ada")
    assert builder.play()["options"]["maze"]["size"] == 4
    device.visit("/new/ubuild")
    expect(device.page.get_by_label("Player 1's name")).to_have_value("Ada")
    assert theirs.items() <= device.page.evaluate(STORAGE, ["everything"]).items()


def test_a_browser_that_refuses_storage_is_told_so_and_can_still_play(new_device):
    full, forbidden = new_device(), new_device()
    full.visit()
    full.page.evaluate(FILL_UP)
    forbidden.page.add_init_script(FORBID)
    for device in (full, forbidden):
        builder = Builder(device)
        builder.repeat(False)
        device.sees("storage is full or switched off")
        builder.click("Keep")
        device.sees("could not be kept")
        builder.click("Open")
        expect(device.button("Pocket")).to_be_visible()
        expect(device.button("My maze")).to_have_count(0)
        builder.click("Pocket")
        assert builder.play()["options"]["maze"] == POCKET


def test_everything_merges_into_another_browser_once_and_overwrites_nothing(new_device):
    old, new = new_device(), new_device()
    put(old, RELEASED | {"sorrybox.later": '{"version":7,"value":1}'})
    Builder(old).click("Open")
    old.sees("Your mazes")
    saved = old.page.evaluate(STORAGE, ["everything"])

    mine = released("mazes")[0] | {"maze": POCKET | {"name": "Den"}}
    new.visit()
    new.remember("mazes", [mine])
    new.remember("speed", "slow")
    Builder(new).click("Open", "Close")
    before = new.page.evaluate(STORAGE, ["everything"])
    assert new.page.evaluate(STORAGE, ["mergeBack", saved])
    merged = new.page.evaluate(STORAGE, ["everything"])
    assert before.items() <= merged.items()
    assert set(saved.values()) - set(merged.values()) == {saved["sorrybox.speed"]}
    assert new.page.evaluate(STORAGE, ["mergeBack", saved])
    assert not new.page.evaluate(STORAGE, ["mergeBack", {"not ours": "1"}])
    assert new.page.evaluate(STORAGE, ["everything"]) == merged
    new.button("Open").click()
    expect(new.button("Den")).to_have_count(3)  # Both that were kept, and the draft.
