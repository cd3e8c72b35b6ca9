"""U-Build with no pointer at all."""

from playwright.sync_api import expect

from tests.browser.games import SPRINT, last_played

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


def test_arrows_reach_every_slot(device):
    device.start(red_die=["wall"])
    act(device, "r")
    press(device, "w")
    assert device.page.evaluate(REACHED_BY_ARROWS) == 2 * 6 * 5 - 4
