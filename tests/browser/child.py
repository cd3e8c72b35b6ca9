"""A player who can't read. All text is hidden, and she taps what the page rings, knowing nothing else."""

# Glyphs go, and the layout stays as it is.
_NO_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`* { -webkit-text-fill-color: transparent !important }
    text { display: none !important }`);
  document.adoptedStyleSheets = [sheet];
}"""
# The middle of the ring, once one is on the screen, or else that something she was waiting for is.
_LOOK = """(wanted) => {
  const seen = (selector) => [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
  if (seen(wanted)) return {arrived: true};
  const ring = seen(".beacon")?.getBoundingClientRect();
  const [hand, claw] = [".glove", ".gripper"].map(seen).map(Boolean);
  return ring && {x: ring.x + ring.width / 2, y: ring.y + ring.height / 2, hand, claw};
}"""
# Presses under the ring whenever the Claw is over the light, in the frame in which she sees it there.
_WORK_THE_CLAW = """({x, y}) => new Promise((done) => {
  const [claw, button] = [document.querySelector(".gripper"), document.elementFromPoint(x, y)];
  (function watch() {
    if (!claw?.isConnected) return done();
    const body = claw.getBoundingClientRect();
    const light = document.querySelector(".zone.lit").getBoundingClientRect();
    if (Math.abs(body.x + body.width / 2 - light.x - light.width / 2) < light.width / 4)
      for (const type of ["pointerdown", "pointerup"])
        button.dispatchEvent(new PointerEvent(type, {bubbles: true, clientX: x, clientY: y}));
    requestAnimationFrame(watch);
  })();
})"""


class Child:
    """`hands` has an entry for each tap: whether the hand showed it."""

    def __init__(self, device):
        self.page, self.hands = device.page, []

    def __enter__(self):
        self.page.evaluate(_NO_TEXT)
        return self

    def __exit__(self, *_):
        self.page.evaluate("document.adoptedStyleSheets = []")

    def tap(self, picture):
        self.page.locator(picture).click()

    def follow_until(self, picture, most_taps):
        """Taps the ring again and again, until something that `picture` selects is on the screen."""
        for _ in range(most_taps):
            sight = self.page.wait_for_function(_LOOK, arg=picture, polling=50).json_value()
            if sight.get("arrived"):
                return
            self.hands.append(sight["hand"])
            if sight["claw"]:
                self.page.evaluate(_WORK_THE_CLAW, sight)
            else:
                self.page.mouse.click(sight["x"], sight["y"])
        raise AssertionError(f"{most_taps} taps did not lead to {picture}")
