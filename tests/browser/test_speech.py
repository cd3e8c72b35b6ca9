"""Reading aloud, against a stand-in for the browser's speech synthesis. No real voice is heard."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import SPRINT
from tests.translations import translator

pytestmark = pytest.mark.page_only

# It has no voices until `install`, and says each utterance until `finish`, unless it is `brisk`.
STAND_IN = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
const stand = Object.assign(new EventTarget(), {
  voices: [], queue: [], brisk: false, longest: 0,
  getVoices: () => stand.voices,
  install(voices) {
    stand.voices = voices.map(([name, lang, localService]) => ({name, lang, localService, default: false}));
    stand.dispatchEvent(new Event("voiceschanged"));
  },
  speak(utterance) {
    if (!utterance.text) return;
    heard.push([utterance.voice.name, utterance.text]);
    stand.longest = Math.max(stand.longest, stand.queue.push(utterance));
    if (stand.brisk) setTimeout(stand.finish);
  },
  finish: () => stand.queue.shift()?.onend(),
  cancel() { for (const utterance of stand.queue.splice(0)) setTimeout(utterance.onerror) },
});
Object.defineProperty(window, "speechSynthesis", {value: stand});
"""
VOICES = [
    ["Cloud", "fr-CA", False],
    ["Paris", "fr-FR", True],
    ["Québec", "fr_CA", True],
    ["London", "en-GB", True],
]
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def listener(new_device, **options):
    device = new_device(**options)
    device.context.add_init_script(STAND_IN)
    device.visit()
    device.button("Language").wait_for()
    return device


def install(device, voices):
    device.page.evaluate("(voices) => speechSynthesis.install(voices)", voices)


def run(device, script):
    """With lib/speech.js as `speech`. Returns what the voice began, and what a screen reader was given."""
    return device.page.evaluate(f"""async () => {{
      const speech = await import("./static/lib/speech.js");
      {script};
      const lines = [...document.querySelectorAll("#announcer p")];
      const told = lines.map((line) => line.remove() ?? line.textContent);
      return [heard.splice(0).map(([, text]) => text), told];
    }}""")


def hears(device, text):
    device.page.evaluate(
        """async (text) => {
          for (let n = 0; n < 2000 && !heard.some(([, said]) => said.includes(text)); n++)
            await new Promise((go) => setTimeout(go, 10));
        }""",
        text,
    )
    assert text in " ".join(said for _, said in device.page.evaluate("heard"))


def test_the_button_comes_with_a_local_voice_of_the_pages_language_however_late(new_device):
    device = listener(new_device, locale="fr-CA", words=translator("fr"))
    button = device.button("Read aloud")
    for voices in ([], [VOICES[0], VOICES[3]]):
        install(device, voices)
        expect(button).to_be_hidden()
    install(device, VOICES)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    assert device.page.evaluate("heard") == [["Québec", device.words("Hello! I'll tell you what to do.")]]
    button.click()
    assert device.page.evaluate("speechSynthesis.queue") == []


def test_the_newest_text_wins_and_no_text_goes_to_both_the_voice_and_a_screen_reader(new_device):
    device = listener(new_device)
    install(device, VOICES)
    assert run(device, "await speech.say('Off')") == [[], ["Off"]]
    device.button("Read aloud").click()
    run(device, "speechSynthesis.finish()")

    backlog = (
        "window.said = ['1', '2', 'Go HOME'].map((text) => speech.say(text, {wait: true})); await said[1]"
    )
    assert run(device, f"{backlog}; speech.announce('Log')") == [["1"], []]
    assert run(device, "speechSynthesis.finish(); await said[0]") == [["Go home"], []]
    assert run(device, "speech.say('4', {wait: true}); speech.say('Now'); await said[2]") == [["Now"], []]
    assert run(device, "speechSynthesis.finish()") == [[], ["Log"]]

    assert run(device, "speech.say('Cut')") == [["Cut"], []]
    device.page.evaluate(HIDE, True)
    assert device.page.evaluate("speechSynthesis.queue") == []
    assert run(device, "await speech.say('Hidden')") == [[], ["Hidden"]]
    device.page.evaluate(HIDE, False)
    assert device.page.evaluate("speechSynthesis.longest") == 1

    # A browser that never says that it has finished holds nothing up.
    assert run(device, "speech.say('a'); speech.say('b', {wait: true})") == [["a"], []]
    hears(device, "b")


def test_a_table_says_turns_tips_refusals_and_questions_until_it_is_muted(new_device):
    device = listener(new_device)
    install(device, VOICES)
    device.page.evaluate("speechSynthesis.brisk = true")
    device.start(seats=["human", "easy"], **SPRINT)
    device.button("Settings").click()
    device.page.get_by_role("switch", name="Read aloud").check()
    hears(device, "Hello!")
    device.button("Close").press("Enter")
    run(device, "")

    device.start(seats=["human", "easy"], **SPRINT)
    hears(device, "Your turn. ")
    device.play("roll")
    hears(device, "The blue die gives you steps.")
    device.tap_pawn("yellow large")
    hears(device, "That pawn belongs to someone else.")
    device.play("move red large sorry")
    device.gesture("end")
    hears(device, "Skip your steps?")
    device.answer("Keep playing")
    said, told = run(device, "speech.hush()")
    assert told
    assert not [text for text in said if text.lower() in " ".join(told).lower() and len(text) > len("Tag!")]
    assert device.page.locator(".talk [role=alert], .talk [role=status]").count() == 0

    device.button("Rules").press("Enter")
    device.button("Read aloud: Bump!").press("Enter")
    hears(device, "You may walk through pawns.")
    device.button("Close").press("Enter")
    device.button("Mute").press("Enter")
    run(device, "")
    device.play("move red small1 home")
    device.tap_pawn("yellow large")
    expect(device.page.locator("#announcer")).to_contain_text("belongs to someone else")
    assert run(device, "")[0] == []


def test_without_speech_synthesis_a_game_plays_and_the_switch_says_why_it_is_off(device):
    device.context.add_init_script("delete window.speechSynthesis; delete window.SpeechSynthesisUtterance")
    device.visit()
    device.remember("read-aloud", True)
    device.start(**SPRINT)
    device.play("roll")
    expect(device.page.locator("#announcer")).to_contain_text("The blue die gives you steps.")
    device.button("Settings").click()
    expect(device.page.get_by_role("switch", name="no English voice")).to_be_disabled()
