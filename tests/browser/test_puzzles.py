"""Puzzles on the page: failing, the nudge, the answer, stars and links."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.puzzles import PUZZLES, play


def begin(device, route):
    device.visit()
    device.link("Puzzles").wait_for()
    device.remember("speed", "instant")
    device.visit(route)


def test_fail_a_puzzle_then_solve_it_and_find_its_stars_after_a_restart(new_device):
    device, (puzzle, second) = new_device(size=(360, 640)), PUZZLES[:2]
    begin(device, "/")
    device.link("Puzzles").click()
    device.link("Puzzle 1-1. Stars: 0 of 3").click()
    device.sees("Win this turn!")
    play(device, puzzle.solution[-1])
    device.sees("so the small ones are frozen")
    device.press(device.button("Again"))
    device.sees("What happens to the small pawns")
    assert device.violations() == []
    play(device, *puzzle.solution)
    device.sees("Everyone is Home!")
    expect(device.page.locator(".puzzle-prize .won")).to_have_count(2)
    device.press(device.button("Next"))
    device.sees("Puzzle 1-2")
    assert device.page.url.endswith(second.id)

    closed = device.page
    device.new_tab()
    closed.close()
    device.visit("/puzzles")
    expect(device.link("Puzzle 1-1. Stars: 2 of 3").locator(".won")).to_have_count(2)
    expect(device.link("Puzzle 1-2.")).to_have_attribute("aria-current", "step")
    assert device.violations() == []


def test_a_wrong_wall_is_punished_then_nudged_then_answered(device):
    puzzle = next(each for each in PUZZLES if each.idea == "wall_in")
    begin(device, f"/puzzles/{puzzle.id}")
    device.sees(f"can win with {puzzle.goal['before']} of 36 rolls")
    expect(device.button("Done")).not_to_contain_class("primary")
    play(device, "end")
    device.sees("like this one")
    expect(device.page.locator(".recent")).to_contain_text("wins!")
    expect(device.button("Show the answer")).to_have_count(0)
    device.press(device.button("Again"))
    device.sees("Is there a gap")
    play(device, "end")
    device.sees("The eye shows the answer")
    device.button("Show the answer").click()
    device.sees("Shut the way")
    expect(device.page.locator(".puzzle-prize .prize-star")).to_have_count(0)
    device.press(device.button("Your go"))
    device.sees("Is there a gap")
    device.gesture(puzzle.solution[0])  # The turn then passes by itself.
    expect(device.page.locator(".puzzle-prize .won")).to_have_count(1)


@pytest.mark.page_only
def test_failing_and_help_cost_stars_until_the_next_day_whatever_is_reloaded(device):
    page, prize = device.page, device.page.locator(".puzzle-prize .won")
    puzzle, morning = PUZZLES[0], datetime(2027, 3, 1, 9)

    def solve_after_a_reload(stars):
        page.reload()
        play(device, *puzzle.solution)
        expect(prize).to_have_count(stars)

    page.clock.set_fixed_time(morning)
    begin(device, f"/puzzles/{puzzle.id}")
    device.sees("Win this turn!")
    page.keyboard.press("h")
    device.button("Show the answer").click()
    device.sees("Your go")
    solve_after_a_reload(1)
    device.sees("again tomorrow")

    page.clock.set_fixed_time(morning + timedelta(days=1))
    page.reload()
    play(device, puzzle.solution[-1])
    device.sees("Not quite!")
    solve_after_a_reload(2)

    page.clock.set_fixed_time(morning + timedelta(days=2))
    solve_after_a_reload(3)


@pytest.mark.page_only
def test_a_race_shows_its_rolls_and_links_lead_somewhere(device):
    race = next(each for each in PUZZLES if len(each.rolls) == 1)
    begin(device, f"/puzzles/{race.id.upper()}.")
    device.button("Link to this puzzle").click()
    expect(device.page.locator("dialog input")).to_have_value(f"{device.url}/#/puzzles/{race.id}")
    device.answer("Close")
    expect(device.page.locator(".coming svg.die")).to_have_count(2)
    device.button("Start again").press("Enter")
    device.page.locator(".puzzle[data-version='2'][aria-busy=false]").wait_for()
    choices = list(race.choices())
    play(device, *choices[: choices.index("end") + 1])
    expect(device.page.locator(".coming svg.die")).to_have_count(0)
    play(device, *choices[choices.index("end") + 1 :])
    expect(device.page.locator(".puzzle-prize .won")).to_have_count(3)

    device.visit("/puzzles/nosuch")
    device.sees("We can't find that puzzle")
    days = []
    for later in (timedelta(), timedelta(hours=23), timedelta(days=1)):
        device.page.clock.set_fixed_time(datetime(2027, 3, 1, 0, 30) + later)
        device.visit("/puzzles")
        expect(device.page.locator(".aside")).to_have_count(0)  # The map with the note had another date.
        days.append(device.link("Puzzle of the day").get_attribute("href"))
        device.visit("/puzzles/today")
        device.page.locator(".puzzle").wait_for()
        assert device.page.url.endswith(days[-1])
    assert days[0] == days[1] != days[2]
