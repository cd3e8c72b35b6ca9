"""U-Build with no pointer at all."""

from playwright.sync_api import expect

from tests.browser.games import SPRINT, last_played, sample

# Presses arrow keys from every slot that they lead to, and returns those slots.
REACHED_BY_ARROWS = """() => {
  const reached = new Set([document.activeElement]);
  for (const from of reached) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      from.dispatchEvent(new KeyboardEvent("keydown", {key}));
      reached.add(document.activeElement);
    }
  }
  return reached.size;
}"""


KEY_DOWN = "([key, code]) => dispatchEvent(new KeyboardEvent('keydown', {key, code}))"


def press(device, keys):
    for key in keys.split():
        device.page.keyboard.press(key)


def act(device, keys):
    """Press keys of which the last plays something, and return what it played."""
    version = device.table()["version"]
    press(device, keys)
    return last_played(device.settled(after=version))["action"]


def test_a_whole_game_from_the_start_screen(device):
    device.visit()
    device.remember("design", SPRINT)
    device.remember("speed", "instant")
    for stop in (device.link("U-Build Sorry!"), device.button("Play")):
        device.tab_to(stop)
        press(device, "Enter")
    device.tab_to(device.button("Roll"))
    focused = device.page.locator(":focus")

    assert act(device, "Enter") == "roll 8 wall"
    expect(focused).to_have_attribute("aria-label", "a1; red Home; red large pawn, chosen; red wall right")
    press(device, "w")
    expect(focused).to_have_attribute("aria-label", "white wall between c3 and c4; pick it up")
    assert act(device, "Enter ArrowDown Enter").startswith("wall c3-c4 ")
    press(device, "u")
    expect(device.page.locator('.wall[data-slot="c3-c4"]')).to_have_count(1)
    device.settled()

    assert act(device, "ArrowRight ArrowUp Enter") == "move red large sorry"
    assert act(device, "p ArrowLeft ArrowDown Space") == "move red small2 home"
    assert act(device, "ArrowLeft ArrowDown Enter") == "move red small1 home"
    assert act(device, "ArrowLeft ArrowDown Enter") == "move red large home"
    device.sees("Red wins!")
    device.tab_to(device.button("Play again"))
    press(device, "Enter")
    expect(device.button("Roll")).to_be_enabled()


def test_e_asks_what_done_asks(warm_device):
    device = warm_device
    version = device.start(record=sample("steps-left-with-wall"))["version"]
    press(device, "e")
    device.sees("You still have 4 steps")
    press(device, "Enter")  # The focus is on the answer that loses nothing.
    expect(device.page.get_by_role("dialog")).to_have_count(0)
    assert device.table()["version"] == version
    press(device, "e")
    device.answer("Skip")
    assert device.settled(after=version)["player"] == 1


def test_keyboards_without_latin_letters_go_by_where_a_key_lies(warm_device):
    device = warm_device
    device.start(settings={"hints": True}, **SPRINT)
    for key, code, shown in [
        ("\u043a", "KeyR", ".cost"),  # Russian
        ("'", "KeyW", ".halo"),  # Hebrew
        ("\u0e22", "KeyP", ".cost"),  # Thai
        ("\u03b7", "KeyH", ".hint"),  # Greek
    ]:
        device.page.evaluate(KEY_DOWN, [key, code])
        expect(device.page.locator(shown).first).to_be_visible()
    device.play("move red large sorry")
    device.page.evaluate(KEY_DOWN, [".", "KeyE"])  # Dvorak has its own E elsewhere.
    expect(device.page.get_by_role("dialog")).to_have_count(0)
    device.page.evaluate(KEY_DOWN, ["e", "KeyD"])
    device.sees("Skip your steps?")
    device.answer("Keep playing")


def test_arrows_reach_every_slot(device):
    device.start(red_die=["wall"])
    act(device, "r")
    press(device, "w")
    assert device.page.evaluate(REACHED_BY_ARROWS) == 2 * 6 * 5 - 4
