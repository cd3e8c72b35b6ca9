"""A household, made and read by taps."""

import secrets

from playwright.sync_api import expect

from tests.browser.games import RED_RUN, SPRINT

SYNC = "async () => (await import('./static/household/sync.js')).sync()"
PAIRING = "async () => (await import('./static/lib/household.js')).pairing.get()"
PROGRESS = """async ([name, method, ...facts]) => {
  const {progress, progressOf} = await import("./static/lib/progress.js");
  return (name ? progressOf(name) : progress())[method](...facts);
}"""
HOUSE_RULES = """async (rules) => (await import("./static/setup/help.js")).houseRules.set(rules)"""
MAZES = """async () => (await import("./static/setup/design.js")).keptMazes.entries()"""
SEATED = """async (id) => {
  const {seatedMembers} = await import("./static/lib/household.js");
  while (!seatedMembers.has(id)) await new Promise((go) => setTimeout(go, 10));
}"""


def add_members(device, *names):
    device.visit("/family")
    for name in names:
        device.button("Add a person").click()
        device.page.get_by_role("dialog").get_by_role("textbox").fill(name)
        device.button("Save").click()
        expect(device.page.get_by_role("dialog")).to_have_count(0)


def code_on(device):
    """The link in the dialog that is open, which this closes."""
    link = device.page.locator("dialog .invitation input").input_value()
    device.button("Close").click()
    return link


def pair(device, other):
    device.visit("/family")
    device.button("Add a device").click()
    other.page.goto(link := code_on(device))
    other.button("Join").click()
    other.sees("Our family")
    return link


def seats(*names):
    return [{"kind": "human", "name": name} for name in names]


def finish(device, *others):
    """Red wins a SPRINT that has not begun, once each device has seated its members."""
    for each in (device, *others):
        each.page.evaluate(SEATED, device.table_id)
    for action in ("roll", *RED_RUN):
        device.ask("act", version=device.table()["version"], action=action)


def win(device, *names):
    device.start(seats=seats(*names), **SPRINT)
    finish(device)


def expect_podium(device, *lines):
    """Each line is a name and its wins."""
    device.visit("/family")
    expect(device.page.locator(".standings bdi")).to_have_text([name for name, _ in lines])
    expect(device.page.locator(".standings strong")).to_contain_text([str(wins) for _, wins in lines])


def confirm(device, verb):
    device.page.get_by_role("dialog").last.get_by_role("button", name=verb, exact=True).click()


def restore(device, content):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    device.page.locator("dialog input[type=file]").set_input_files(file)


def saved_backup(device):
    """From the dialog that is open."""
    with device.page.expect_download() as download:
        device.button("Save a backup").click()
    return download.value.path().read_bytes()


def screens(device):
    """The household's part of the tour. It ends with no household."""
    page = device.page
    device.visit("/family")
    device.sees("Who wins most in your family?")
    yield "family-welcome"
    add_members(device, "Ada", "Bo", "Maximiliana")
    key = page.evaluate(PAIRING)["key"]
    for names in (["Ada", "Bo"], ["Maximiliana", "Bo", "Nana"], ["Ada", "Maximiliana"]):
        device.call("score_box_game", key=key, id=secrets.token_hex(16), game="shakin", names=names, winner=0)
    device.visit("/new/shakin")
    page.locator(".planned .member-face").first.click()
    yield "family-setup"
    device.visit("/family")
    page.locator(".duels").wait_for()
    page.get_by_text(device.words("For grown-ups")).click()
    yield "family"
    for name, opener, inside in (
        ("person", "Add a person", ".face-choice"),
        ("code", "Add a device", ".qr"),
        ("backup", "Backup", ".primary"),
    ):
        device.button(opener).click()
        page.locator(f"dialog {inside}").wait_for()
        yield f"family-{name}"
        device.button("Close").click()
    device.button("Take this device out").click()
    confirm(device, device.words("Take this device out"))
    device.sees("Who wins most in your family?")
    device.visit(f"/family/join/{key}")
    device.sees("Is this your family?")
    yield "family-join"
