"""The page on old browsers, on iOS and in High Contrast."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.page_only

LINT = """
import {ESLint} from "eslint";
const [eslint, refused] = [new ESLint(), []];
for (const [name, text] of JSON.parse(process.argv[1])) {
  const [{errorCount}] = await eslint.lintText(text, {filePath: `src/sorrybox/web/static/${name}`});
  if (errorCount) refused.push([name, text]);
}
console.log(JSON.stringify(refused));
"""
TOO_NEW = [
    ["a.js", "AbortSignal.timeout(1)"],
    ["a.js", "walls.toSorted()"],
    ["a.js", "form.requestSubmit()"],
    ["a.js", "requestIdleCallback(draw)"],
    ["a.js", "class A { static {} }"],
    ["a.js", "/(?<=a)b/"],
    ["too-old.js", "(() => 1)()"],
    ["a.css", "a { color: light-dark(red, blue) }"],
    ["a.css", "a { --mood: light-dark(red, blue) }"],
    ["a.css", "a { --die: 7cqmin }"],
    ["a.css", "a { & b { color: red } }"],
    ["a.css", "a { user-select: none }"],
    ["a.css", "@media (width > 3px) { a { color: red } }"],
]
OLD_ENOUGH = [
    ["a.js", "structuredClone(walls.findLast(Boolean)); AbortSignal.abort().throwIfAborted()"],
    ["a.css", "a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none }"],
    ["a.css", "@supports (width: 1cqmin) { a { --die: 7cqmin } }"],
]


def test_the_checks_refuse_what_safari_15_4_lacks():
    command = ["node", "--input-type=module", "--eval", LINT, json.dumps(TOO_NEW + OLD_ENOUGH)]
    refused = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout
    assert json.loads(refused) == TOO_NEW


def test_a_browser_below_the_floor_is_told_so(device):
    device.page.add_init_script("delete window.structuredClone")
    device.visit()
    expect(device.page.get_by_role("alert")).to_contain_text("too old for Sorrybox")
    expect(device.page.get_by_role("alert")).to_contain_text("Safari 15.4")
    expect(device.link("Maze workshop")).to_have_count(0)


def test_high_contrast_shows_what_is_on_chosen_and_home_and_any_file_can_be_picked(new_device):
    device = new_device(forced_colors="active", color_scheme="dark")
    page = device.page

    def shows(locator, change):
        """Whether a change to an element can be seen on the screen."""
        before = locator.screenshot(animations="disabled")
        locator.evaluate(change)
        return before != locator.screenshot(animations="disabled")

    device.visit()
    expect(page.locator("input[type=file]").first).to_have_js_property("accept", "")
    check = "(element) => (element.querySelector('input') ?? element).checked = true"
    device.visit("/new/ubuild")
    assert shows(page.get_by_role("switch").first, check)
    assert shows(page.locator(".segments label").last, check)
    device.visit("/workshop")
    assert shows(page.locator(".brush").nth(2), check)
    device.start()
    assert shows(page.locator(".progress i").first, "(counter) => counter.classList.add('safe')")
    assert shows(page.locator(".chip").last, "(chip) => chip.setAttribute('aria-current', 'true')")
    device.start("shakin")
    assert shows(page.locator(".dice.home").first, "(spaces) => spaces.style.backgroundImage = 'none'")
    assert shows(page.locator(".mat").last, "(mat) => mat.querySelector('.chip').ariaCurrent = 'true'")
