"""One person's browser, driven the way a person would: by what is on the screen."""

import json
import re
import secrets
import time
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 20_000
DOUBLE_TAP_SECONDS = 0.36
SIZES = [(360, 640), (640, 360), (820, 1180), (1440, 900)]

expect.set_options(timeout=PATIENCE_MS)

# The centre of a square or slot on the screen, moved by an offset in hundredths of a square.
_POINT = """async ([place, dx, dy]) => {
  const {center} = await import("./static/maze/geometry.js");
  const svg = document.querySelector(".stage .maze");
  const {x, y} = center(place, svg.querySelectorAll("[role=row]").length);
  const point = new DOMPoint(x + dx, y + dy).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""
# Waits until the page is at rest on a version of a table above a given one, and returns that version.
_DRAWN = """async ([id, after, patience]) => {
  const moment = () => new Promise((go) => setTimeout(go, 10));
  for (const start = Date.now(); Date.now() - start < patience; await moment()) {
    const version = document.querySelector(`[data-table="${id}"][aria-busy=false]`)?.dataset.version;
    if (version > after) return Number(version);
  }
  throw new Error(`Nothing was drawn after version ${after}: ${document.body.innerText}`);
}"""
_KEEP = """async ([id, token]) => (await import("./static/lib/tables.js")).keepToken(id, token)"""
_TOKEN = """async (id) => (await import("./static/lib/tables.js")).tokenOf(id)"""
_CALL = """async ([name, request]) => (await import("./static/lib/transport.js")).call(name, request)"""
_VIOLATIONS = """async (runOnly) => {
  const {violations} = await axe.run({resultTypes: ["violations"], ...(runOnly.length && {runOnly})});
  return violations.filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(({html, failureSummary}) => `${id}: ${html} ${failureSummary}`));
}"""


class Device:
    """A browser profile with one page. `errors` collects what its console complains of.

    Tests name what is on the screen in English, and `words` gives that in the device's language.
    """

    def __init__(self, browser, url, size=(820, 620), words=lambda english: english, **context):
        self.url = url
        self.words = words
        context.setdefault("reduced_motion", "reduce")  # Animation is slow to draw without a GPU.
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self._pressed = 0
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def forgive(self, pattern):
        """Drop the console errors that a test caused on purpose, such as a refused connection."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    def take_errors(self):
        errors, self.errors = self.errors, []
        return errors

    def visit(self, route="/"):
        self.page.goto(f"{self.url}/#{route}")

    def button(self, name):
        return self.page.get_by_role("button", name=self.words(name), exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=self.words(name))

    def sees(self, text):
        expect(
            self.page.locator("#screen, dialog, .toast").get_by_text(self.words(text)).first
        ).to_be_visible()

    def tab_to(self, locator):
        locator.wait_for()
        for _ in range(40):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError("Tab never got there")

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def violations(self, *rules):
        """What axe-core finds serious or critical on the screen as it stands, by these rules or by all."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        return self.page.evaluate(_VIOLATIONS, list(rules))

    # Tables

    @property
    def table_id(self):
        return re.search(r"#/(?:table|replay)/([\w-]+)", self.page.url)[1]

    def call(self, name, /, **request):
        """Ask the service through the page's own transport."""
        return self.page.evaluate(_CALL, [name, request])

    def ask(self, name, **request):
        """A call about the table that is open, with this device's token."""
        token = self.page.evaluate(_TOKEN, self.table_id)
        return self.call(name, table=self.table_id, token=token, **request)

    def table(self):
        """What the service says of the table that is open."""
        return self.ask("look")

    def start(self, game="ubuild", seats=("human", "human"), record=None, settings=None, **options):
        """Sit at a new table, or at one opened from a record's text, without the set-up screen."""
        if not self.page.url.startswith(self.url):
            self.visit()
        self.page.locator("#screen > div").wait_for(state="attached")  # The catalogue has loaded.
        token, settings = secrets.token_urlsafe(), {"speed": "instant", "claw": "skill"} | (settings or {})
        wish = {"token": token, "seats": list(seats), "settings": settings}
        if record:
            file = {"name": "game.toml", "content": b64encode(record.encode()).decode()}
            created = self.call("import_record", file=file, **wish)
        else:
            created = self.call("create", game=game, options=options, **wish)
        self.page.evaluate(_KEEP, [created["id"], token])
        self.visit(f"/table/{created['id']}")
        return self.table() if "open" in seats else self.settled()

    def remember(self, name, value, version=1):
        """Put a value in the page's storage."""
        stored = json.dumps({"version": version, "value": value})
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"sorrybox.{name}", stored])

    def settled(self, after=-1):
        """The table, once the page has drawn a version above `after` and no bot is to play."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            after = self.page.evaluate(_DRAWN, [self.table_id, after, PATIENCE_MS])
            table = self.table()
            bot_to_play = table["player"] is not None and table["seats"][table["player"]]["bot"]
            if table["version"] == after and not bot_to_play:
                return table
        raise TimeoutError("the table never settled")

    def point(self, place, dx=0, dy=0):
        return self.page.evaluate(_POINT, [place, dx, dy])

    def tap(self, place, dx=0, dy=0):
        """Tap a square or a slot."""
        self.page.mouse.click(*self.point(place, dx, dy))

    def drag(self, start, end):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(end), steps=3)
        self.page.mouse.up()

    def pawn(self, name):
        return self.page.locator(f'[data-pawn="{name}"]')

    def tap_pawn(self, name):
        self.tap_on(self.pawn(name).locator(".pawn > path").first)

    def tap_on(self, locator):
        box = locator.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, button):
        """Tap one of the turn's buttons, late enough after the last not to count as a double tap."""
        self._outwait_last_press()
        self.tap_on(button)
        self._pressed = time.monotonic()

    def _outwait_last_press(self):
        time.sleep(max(0, self._pressed + DOUBLE_TAP_SECONDS - time.monotonic()))

    def click_at(self, x, y, moment):
        """A click stamped with a time, however long the machine takes to make it."""
        session = self.context.new_cdp_session(self.page)
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": moment}
            session.send("Input.dispatchMouseEvent", tap)

    def double_tap(self, x, y):
        """Two taps stamped a tenth of a second apart, between which the page finishes with the first."""
        self._outwait_last_press()
        version, now = self.table()["version"], time.time()
        for moment in (now, now + 0.1):
            self.click_at(x, y, moment)
            table = self.settled(after=version)
        return table

    def play(self, *actions):
        """Play actions, given in notation, with taps; returns the table after the last."""
        table = self.settled()
        for action in actions:
            self.gesture(action)
            self._insist(action, table)
            table = self.settled(after=table["version"])
            if table["view"]["phase"] == "grip":
                table = self.settled(after=table["version"])
        return table

    def _insist(self, action, table):
        """Agree to whatever the page asks first. A Claw by skill is left to chance."""
        verb, choices = action.split()[0], table["choices"]
        if verb == "end" and table["view"]["pips"]:
            self.answer("Skip")
        elif verb == "wall" and choices["red_ends_moving"]:
            self.answer("Move the wall")
        elif verb == "claw":
            warned = choices["red_ends_moving"] or action in choices["gifts"]
            if warned:
                self.answer("Use the Claw")
            if table["settings"]["claw"] == "skill":
                self.answer("Leave it to chance")
            elif not warned:
                self.answer("Grab!")

    def answer(self, name):
        """Press a new dialog's button by key, as so quick a tap might count as the half of a double one."""
        self.button(name).press("Enter")

    def gesture(self, action):
        """The taps that ask for an action."""
        match action.split():
            case ["roll" | "end"]:
                self.press(self.page.locator(".controls .main"))
            case ["take", color]:
                self.page.locator(f".mat.{color} .victim").click()
            case ["wall", start, end]:
                self.page.get_by_role("button", name="Red die").click()
                self.tap(start)
                self.tap(end)
            case ["move" | "claw", color, *pawn, _]:
                self.tap_pawn(f"{color} {pawn[0] if pawn else 'large'}")
                self.tap_on(self.page.locator(f'[data-action="{action}"]'))
