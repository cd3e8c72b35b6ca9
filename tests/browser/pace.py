"""Timing a player's wait between two Shakin' rolls against one bot, by the wall clock or a held one."""

# The clock stands still while a call is unanswered, and animations end by it.
_HOLD = """() => {
  const {animate} = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    const animation = animate.call(this, frames, timing);
    animation.pause();
    setTimeout(() => animation.playState === "paused" && animation.finish(), timing.duration);
    return animation;
  };
  const {send} = WebSocket.prototype;
  window.unanswered = new Set();
  const hear = ({data}) => JSON.parse(data).forEach(({id}) => unanswered.delete(id));
  WebSocket.prototype.send = function (text) {
    const {id, call} = JSON.parse(text);
    if (call === "act") unanswered.add(id);
    this.addEventListener("message", hear);
    send.call(this, text);
  };
}"""
# Rolls, takes a die at once if it must choose, and leaves in `waited` the time until the cup is ready again.
_ROLL = """() => {
  const start = performance.now();
  window.waited = null;
  document.querySelector(".controls .main").click();
  const observer = new MutationObserver(() => {
    document.querySelector(".victim:not([hidden])")?.click();
    if (!document.querySelector(".shaker.ready, dialog.ending")) return;
    window.waited = performance.now() - start;
    observer.disconnect();
  });
  observer.observe(document.body, {subtree: true, attributes: true, childList: true});
}"""
TICK_MS = 40


def hold_clock(device):
    """From now on the served page's time passes only in `shakin_waits`, so a busy machine changes nothing."""
    device.page.clock.install(time=0)
    device.page.reload()
    device.page.locator("#screen > div").wait_for(state="attached")
    device.page.evaluate(_HOLD)


def shakin_waits(device, is_held):
    """Seconds from each roll to the next chance to roll, over one game at normal speed with the guide off.

    A held clock leaves out the bot's pauses, which pass while the page still shows the step before.
    """
    page = device.page
    device.remember("guide", {"on": False, "seen": []})
    device.start("shakin", ["human", "easy"], settings={"speed": "normal"})
    if is_held:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    try:
        while True:
            page.evaluate(_ROLL)
            while page.evaluate("waited") is None:
                if not is_held:
                    page.wait_for_timeout(100)
                elif not page.evaluate("unanswered.size") and device.table()["player"] != 1:
                    page.clock.run_for(TICK_MS)
            if device.table()["winner"] is not None:
                return
            yield page.evaluate("waited") / 1000
    finally:
        if is_held:
            page.clock.resume()
