"""The set-up screen, and the ways from the workshop into a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.browser.device import SIZES
from tests.workshop.mazes import POCKET, STANDARD


def test_play_passes_to_the_left_as_shown_and_shared_names_are_warned_of(warm_device):
    device, page = warm_device, warm_device.page
    device.visit("/new/ubuild")
    page.get_by_label("4 players").check()
    page.get_by_label("Player 2's colour").select_option("yellow")
    for number, name in enumerate(["Ada", "Bo", " ADA", "Di"], 1):
        page.get_by_label(f"Player {number}'s name").fill(name)
    expect(page.get_by_role("status")).to_contain_text("More than one player is called “Ada”")
    page.get_by_label("Player 3's name").fill("Cy")
    expect(page.get_by_role("status")).to_be_empty()
    page.get_by_label("Player 2 is youngest").check()
    order = page.get_by_role("list", name="Order of play").get_by_role("listitem")
    expect(order).to_have_text(["Bo", "Di", "Ada", "Cy"])

    device.button("Play").click()
    page.wait_for_url("**/table/*")
    table = device.settled()
    assert [seat["color"] for seat in table["seats"]] == ["yellow", "green", "red", "blue"]
    expect(page.locator(".chip bdi")).to_have_text(["Bo", "Di", "Ada", "Cy"])
    assert table["player"] == 0


@pytest.mark.page_only
def test_a_chosen_maze_is_played_as_now_kept_and_deselected_when_deleted(device):
    builder, chosen = Builder(device, POCKET | {"name": "W" * 60}), device.page.locator(".chosen-maze")
    device.resize(SIZES[0])
    builder.click("Keep")
    device.sees("is kept")
    device.visit("/new/ubuild")
    builder.click("Change maze")
    long, short = (device.button(name).bounding_box() for name in ("W" * 60, "Pocket"))
    assert long["width"] == short["width"]
    assert long["height"] < 1.15 * short["height"]
    builder.click("W" * 60)

    device.visit("/workshop")
    builder.paint("White wall", "a1-b1")
    builder.click("Keep", "Replace")
    edited = builder.maze
    device.visit("/new/ubuild")
    expect(chosen).to_contain_text("WWW")
    assert builder.play()["options"]["maze"] == edited != POCKET | {"name": "W" * 60}

    device.visit("/new/ubuild")
    expect(chosen).to_contain_text("WWW")
    device.new_tab()
    builder = Builder(device)
    builder.click("Open", f"Delete {'W' * 60}", "Delete")
    expect(chosen).to_contain_text("Standard")
    device.visit("/new/ubuild")
    device.sees("Change your game")
    assert builder.play()["options"]["maze"] == STANDARD


def test_a_shared_maze_is_offered_at_set_up_and_the_workshop_seats_whoever_taps_play(device):
    builder = Builder(device, POCKET | {"name": "From Nana"})
    builder.click("Share")
    link = device.page.get_by_role("textbox", name="Link").input_value()
    device.visit("/new/ubuild")
    device.page.get_by_label("Player 1 is", exact=True).select_option("bot")
    builder.click("Play")
    device.page.wait_for_url("**/table/*")

    device.page.goto(link)
    device.sees("“From Nana” is kept")
    device.sees("Players: Red and Peep")
    assert [seat["bot"] for seat in builder.play()["seats"]] == [None, "level1"]
    device.visit("/new/ubuild")
    builder.click("Change maze", "From Nana")
    expect(device.page.locator(".chosen-maze")).to_contain_text("From Nana")
