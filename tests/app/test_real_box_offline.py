"""The real box's screen in the offline app."""

from playwright.sync_api import expect

from tests.app.phone import engine_ready
from tests.app.test_offline import offline_ready
from tests.browser.real_box import at_rest, found_household, name_winner


def test_a_real_box_game_is_scored_offline(built_app, host, phone):
    url = host.publish(built_app, "sorrybox")
    offline_ready(phone.open(url))
    host.__exit__()
    device = phone.open(url, offline=True)
    engine_ready(device)
    page, wins = device.page, found_household(device, "Ada", "Nana")

    device.link("Real box").click()
    page.get_by_label("Player 1's name").fill("Ada")
    page.get_by_label("Player 2's name").fill("nana")
    device.button("Play").click()
    device.answer("Ada rolls")
    device.sees("You have")
    name_winner(device, "Ada")
    device.sees("Counted in the family's scores")
    assert wins() == {"Ada": 1, "Nana": 0}

    # That was a slip.
    page.get_by_role("dialog").get_by_role("button", name="Undo").press("Enter")
    name_winner(device, "nana")
    device.sees("Counted in the family's scores")
    page.reload()
    engine_ready(device)
    device.sees("nana wins!")
    assert wins() == {"Ada": 0, "Nana": 1}

    device.answer("Results")
    device.answer("New game")
    page.get_by_label("Shakin' Sorry!").check()
    device.button("Play").click()
    at_rest(device)
    device.answer("Shake")
    device.sees("Ada rolls 4 dice")
    at_rest(device)
    expect(page.locator(".mat svg.die")).to_have_count(8)
    assert device.errors == []
