"""Which language a device reads, changing it, and two languages at one table."""

import pytest
from playwright.sync_api import expect

from sorrybox.support.catalogue import catalogue
from sorrybox.workshop.new_maze import new_name
from tests.browser.builder import Builder
from tests.browser.games import RED_RUN, SPRINT
from tests.translations import translator

FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .map(({name, transferSize}) => [new URL(name).pathname, transferSize])"""


def choose(device, name, language):
    device.page.get_by_role("button", name=name, exact=True).click()
    expect(device.page.locator("html")).to_have_attribute("lang", language)
    device.words = translator(language)


@pytest.mark.needs_server
def test_two_devices_read_one_table_in_two_languages_and_one_changes_mid_turn(new_device):
    ana = new_device(locale="es-MX", words=translator("es"))
    bo = new_device(locale="de-AT", words=translator("de"))
    ana.start(seats=["human", "open"], **SPRINT)
    bo.page.goto(ana.page.get_by_label("Enlace de invitación").input_value())
    bo.page.get_by_label("Dein Name").fill("Élise")
    bo.button("Sit down").click()
    expect(ana.page).to_have_title("Te toca · Sorrybox")
    ana.play("roll", RED_RUN[0])
    expect(ana.page.locator(".recent")).to_contain_text("Rojo mueve el peón grande a la casilla SORRY!")
    expect(bo.page.locator(".recent")).to_contain_text("Rot zieht die große Figur auf das SORRY!-Feld.")

    ana.button("Settings").click()
    ana.page.get_by_role("button", name="Idioma: Español").click()
    ana.sees("no person has checked them")
    choose(ana, "Français", "fr")
    expect(ana.page.locator(".recent")).to_contain_text("Rouge amène le grand pion sur la case SORRY!")
    expect(ana.page).to_have_title("À toi · Sorrybox")
    ana.play(*RED_RUN[1:])
    ana.sees("Play again")
    expect(ana.page.get_by_role("dialog")).to_contain_text("Rouge gagne !")
    expect(bo.page.get_by_role("dialog")).to_contain_text("Rot gewinnt!")


@pytest.mark.page_only
def test_a_choice_lasts_until_the_browsers_own_language_is_chosen_again(new_device):
    device = new_device(locale="it-IT")
    device.visit()
    device.remember("language", "constructor")
    device.page.reload()
    device.button("Language").click()
    choose(device, "Deutsch", "de")
    device.new_tab()
    device.page.add_init_script("delete window.structuredClone")
    device.visit()
    expect(device.page.get_by_role("alert")).to_contain_text("zu alt für Sorrybox")
    expect(device.page.locator("html")).to_have_attribute("lang", "de")
    device.new_tab()
    device.visit()
    device.button("Language").click()
    with device.page.expect_event("load"):
        choose(device, "English", "en")
    assert '"value":""' in device.page.evaluate("localStorage['sorrybox.language']")

    # Starting afresh would lose whatever storage has refused.
    device.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    device.button("Language").click()
    device.page.get_by_role("button", name="Español").click()
    device.sees("can't keep a language")


@pytest.mark.needs_server
def test_a_first_game_in_the_longest_language_is_two_taps_and_one_catalogue_within_300_kb(new_device):
    device = new_device(locale="de-DE", words=translator("de"))
    device.visit()
    device.link("U-Build Sorry!").click()
    device.button("Play").click()
    expect(device.button("Roll")).to_be_enabled()
    fetched = dict(device.page.evaluate(FETCHED))
    assert {path for path in fetched if "locales" in path} == {"/locales/index.json", "/locales/de.json"}
    print(f"From the start screen to a U-Build table, in German: {sum(fetched.values()) / 1000:.0f} KB")
    assert 50_000 < sum(fetched.values()) < 300_000, sorted(fetched.items(), key=lambda each: -each[1])[:9]


@pytest.mark.needs_server
def test_a_maze_from_the_shelf_or_by_surprise_comes_with_a_name_in_the_builders_language(new_device):
    device = new_device(locale="fr-FR", words=translator("fr"))
    device.context.add_init_script("Math.random = () => 0")
    builder, name = Builder(device), device.page.locator(".maze-name input")
    builder.click("Open")
    device.page.get_by_role("button", name="De poche").click()
    expect(name).to_have_value("De poche")
    builder.click("Surprise me")
    expect(name).to_have_value(catalogue("fr").say(new_name(4, 0)), timeout=180_000)
