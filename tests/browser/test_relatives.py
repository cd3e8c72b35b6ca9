"""Playing with people elsewhere: the share sheet, reactions, and games over days."""

import pytest
from playwright.sync_api import expect

from tests.browser.fit import MISFITS
from tests.browser.games import RED_RUN, SPRINT
from tests.browser.test_sending import SHARE_SHEET
from tests.browser.test_together import sit_down

PHONE = (360, 640)
OWN_TOKENS = """async () => (await import("./static/lib/tables.js")).ownTokens()"""
LATER = """(minutes) => {
  window.trueNow ??= Date.now;
  Date.now = () => trueNow() + minutes * 60_000;
}"""


@pytest.mark.needs_server
def test_an_invitation_is_shared_and_reactions_cross_until_muted(new_device):
    ada, bo = new_device(size=PHONE), new_device(size=PHONE)
    ada.context.add_init_script(SHARE_SHEET)
    ada.start()
    expect(ada.button("Reactions")).to_have_count(0)
    ada.start(seats=["human", "open"], **SPRINT)
    ada.button("Share").click()
    assert ada.page.evaluate("shared") == ada.page.url
    sit_down(bo, ada.page.url, "Bo")

    bo.button("Reactions").click()
    assert bo.violations() == []
    bo.answer("Well played!")
    expect(ada.page.locator(".reaction")).to_have_text("BoWell played!")
    expect(ada.page.locator("#announcer")).to_contain_text("Bo says: Well played!")
    for size in [(640, 360), PHONE]:
        ada.resize(size)
        assert ada.page.evaluate(MISFITS, True) == []

    bo.button("Reactions").click()
    bo.page.get_by_role("switch", name="Mute reactions").press("Space")
    bo.answer("Close")
    ada.button("Reactions").click()
    ada.answer("Hello!")
    expect(ada.page.locator("#announcer")).to_contain_text("Red says: Hello!")
    ada.play("roll")
    bo.settled(after=0)  # The roll came after the reaction.
    expect(bo.page.locator("#announcer")).not_to_contain_text("Hello!")

    bo.visit()
    expect(ada.button("Reactions")).to_be_hidden()

    # Bo was playing along, so for an hour he has only dropped out.
    ada.play(RED_RUN[0], "end")
    token = ada.call("my_tables", tokens=ada.page.evaluate(OWN_TOKENS))["tables"][0]["token"]
    for minutes, offers in ((59, 1), (61, 0)):
        ada.page.evaluate(LATER, minutes)
        # Any news has the table drawn again.
        ada.call("rename", table=ada.table_id, token=token, seat=0, name=f"Ada {minutes}")
        expect(ada.page.locator(".seats")).to_contain_text(f"Ada {minutes}")
        ada.sees("Bo is away" if offers else "Bo isn't here now")
        expect(ada.button("Use a bot")).to_have_count(offers)


@pytest.mark.needs_server
def test_a_game_over_days_calls_from_the_start_screen_and_pushes_no_bot(new_device):
    ada, bo = new_device(size=PHONE), new_device(size=PHONE)
    ada.start(seats=["human", "open"], **SPRINT)
    sit_down(bo, ada.page.url, "Bo")
    shared = ada.play("roll")["id"]
    bo.start()  # A newer game, in which nobody waits for Bo.
    bo.visit()
    bo.sees("Continue your last game")
    row = bo.page.locator(f'[data-game="{shared}"]')
    expect(row.get_by_text("Your turn")).to_have_count(0)
    row.get_by_role("link", name="Replay").focus()

    ada.page.reload()  # Another day: Bo is not there as Ada comes.
    ada.play(RED_RUN[0], "end")
    ada.sees("Bo isn't here now")
    expect(ada.button("Use a bot")).to_have_count(0)
    ada.button("Players").click()
    expect(ada.page.locator(".people .yellow").get_by_role("button", name="Use a bot")).to_be_visible()

    expect(bo.page).to_have_title("Your turn · Sorrybox")
    expect(bo.page.locator(".saved").first).to_have_attribute("data-game", shared)
    expect(row.get_by_text("Your turn")).to_be_visible()
    expect(row.get_by_role("link", name="Replay")).to_be_focused()
    bo.link("Your turn with Red").click()
    bo.play("roll")

    ada.answer("Close")
    bo.visit()  # Having looked in makes it no live game.
    ada.sees("Bo isn't here now")


def test_the_start_screen_shows_your_turn_in_a_game_by_link(warm_device):
    device = warm_device
    device.start(seats=["human", "link"], **SPRINT)
    device.visit()
    device.link("Your turn with Yellow").click()
    device.page.wait_for_url("**/table/*")
    device.play("roll", RED_RUN[0], "end")
    device.visit()
    device.sees("Yellow to play")
    expect(device.page.locator("#screen").get_by_text("Your turn")).to_have_count(0)


def test_the_workshop_invites_or_says_why_it_cannot(warm_device, transport):
    warm_device.visit("/workshop")
    warm_device.button("Invite friends").click()
    warm_device.sees("needs a Sorrybox server" if transport == "app" else "works only on this computer")
