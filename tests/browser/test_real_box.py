"""Playing with the real box. tests/app/test_real_box_offline.py does it in flight mode."""

import pytest
from playwright.sync_api import expect

from tests.browser.family import HOUSE_RULES, PAIRING, SYNC, confirm, expect_podium
from tests.browser.real_box import KEPT, at_rest, found_household, name_winner, resume
from tests.browser.test_shakin import dice_shown
from tests.browser.test_throwing import MOVE, SHAKE

WAKE_LOCK = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {
  request: async () => (locks += 1, {release: () => (locks -= 1)}),
}})"""


def says(device, headline, words=""):
    expect(device.page.locator(".headline")).to_have_text(headline)
    expect(device.page.locator(".talk .words")).to_contain_text(words)


@pytest.mark.page_only
def test_ubuild_gets_a_kept_mazes_dice_a_claw_and_a_plan_and_slips_are_undone(new_device):
    device = new_device(size=(360, 640))
    page = device.page
    page.add_init_script(WAKE_LOCK)
    device.visit()
    device.remember("mazes/tiny", KEPT["ubuild"]["design"])
    device.link("Real box").click()
    device.button("Building plan").click()
    expect(page.get_by_role("dialog")).to_contain_text("our reconstruction")
    expect(page.get_by_role("dialog")).to_contain_text("White: 12 walls")
    device.answer("Close")
    device.button("Change maze").click()
    device.button("Tiny").click()
    expect(page.get_by_text("our reconstruction")).to_have_count(0)
    page.get_by_label("Player 2's name").fill("<b>Bo</b>")
    page.get_by_label("Player 2 is youngest").check()
    assert page.evaluate("locks") == 0
    device.button("Play").click()
    says(device, "<b>Bo</b>'s turn", "Tap the dice")
    assert page.evaluate("locks") == 1

    device.press(page.locator(".huge-dice"))
    says(device, "<b>Bo</b>'s turn", "You have 9 steps, and you may use the Claw.")
    page.evaluate(MOVE, [SHAKE, "acceleration"])
    says(device, "Red's turn", "9 steps")
    device.answer("Claw")
    device.answer("Leave it to chance")
    outcome = page.locator(".talk .words", has_text="pawn").inner_text()
    page.reload()
    says(device, "Red's turn", outcome)
    device.button("Give the dice to <b>Bo</b>").click()
    for headline, words in [
        ("Red's turn", outcome),
        ("Red's turn", "9 steps"),
        ("<b>Bo</b>'s turn", "9 steps"),
    ]:
        device.answer("Undo")
        says(device, headline, words)

    device.button("Who won?").click()
    device.answer("Stop with no winner")
    device.answer("Stop")
    expect(page.get_by_label("Player 2's name")).to_have_value("<b>Bo</b>")
    assert page.evaluate("locks") == 0


@pytest.mark.page_only
def test_shakin_is_counted_a_turn_is_undone_and_the_win_is_seen(device):
    resume(device, "shakin")
    says(device, "<b>Nana</b>'s turn", "Whose die")
    device.button("Take one from Blue").click()
    says(device, "Ada's turn")
    assert (dice_shown(device, "home"), dice_shown(device, "start")) == ([2, 1, 0], [1, 3, 5])
    device.answer("Undo")
    says(device, "<b>Nana</b>'s turn")
    device.page.reload()
    at_rest(device)
    assert (dice_shown(device, "home"), dice_shown(device, "start")) == ([2, 2, 0], [1, 3, 4])
    device.press(device.button("The cup"))
    expect(device.page.locator(".last-roll svg")).to_have_count(5)
    expect(device.page.locator(".talk .words")).not_to_contain_text("Blue takes")

    resume(device, "shakin", turns=[["roll RRRR blank"]])
    device.sees("Ada wins!")
    device.sees("Add your family to keep score")
    device.page.get_by_role("dialog").get_by_role("button", name="Undo").press("Enter")
    says(device, "Ada's turn", "Tap the cup")


@pytest.mark.needs_server
def test_a_win_waits_for_the_server_and_all_tabs_show_one_game(device, server):
    wins = found_household(device, "Ada", "Blue")
    resume(device, "ubuild")
    says(device, "Ada's turn", "The Claw holds!")
    first = device.page
    device.new_tab()
    device.visit("/box")
    device.answer("Blue rolls")
    device.page.close()
    device.page = first
    says(device, "Blue's turn", "9 steps")

    server.kill()
    try:
        name_winner(device, "Ada")
        device.sees("Waiting to be counted")
        device.answer("Play again")
        says(device, "Ada's turn", "Tap the dice")
        device.page.goto("about:blank")
    finally:
        server.start()
    expect_podium(device, ("Ada", 1), ("Blue", 0))
    assert wins() == {"Ada": 1, "Blue": 0}
    device.forgive("WebSocket|ERR_CONNECTION")


@pytest.mark.page_only
def test_house_rules_are_shown_and_not_marked_and_a_win_follows_a_renamed_member(device):
    wins, page = found_household(device, "Ada", "Bo"), device.page
    page.evaluate(HOUSE_RULES, {"blue_die": [7, 8]})
    device.link("Real box").click()
    device.sees("7 8")
    device.button("Play").click()
    name_winner(device, "Red")
    device.sees("Not counted")
    device.answer("New game")
    page.get_by_label("Player 1's name").fill("ada")
    device.button("Play").click()
    at_rest(device)
    home = page.evaluate(PAIRING)
    device.call("put_member", key=home["key"], member=home["members"][0]["id"], name="Addie", face="bear")
    page.evaluate(SYNC)
    name_winner(device, "Addie")
    device.sees("Counted in the family's scores")
    assert wins() == {"Ada": 1, "Bo": 0}
    assert [each["evened"] for each in device.call("scores", key=home["key"])["latest"]] == [False]
    device.answer("New game")
    expect(page.get_by_label("Player 1's name")).to_have_value("Addie")

    device.remember("design", KEPT["ubuild"]["design"] | {"kept": ""})
    device.button("Play").click()
    name_winner(device, "Addie")
    device.sees("Counted in the family's scores")
    assert [each["evened"] for each in device.call("scores", key=home["key"])["latest"]] == [True, False]

    device.link("Counted in the family's scores").click()
    device.button("Don't count it").first.click()
    confirm(device, "Don't count it")
    expect(page.locator(".latest li")).to_have_count(1)
    device.visit("/box")
    device.button("Results").click()
    device.sees("Not counted in the family's scores")
