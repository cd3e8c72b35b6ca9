/** The ring around the next thing to tap, and the hand that taps it. Both let every touch through. */
import { h, picture, s, set } from "../lib/dom.js";
import { topDialog, UNREAD_MS } from "../table/taps.js";

/**
 * @typedef {object} Target
 * @property {DOMRect} box on the screen
 * @property {boolean} [round]
 * @property {boolean} [hand] whether the hand shows at once
 * @property {boolean} [late] whether it is only for a player who has touched nothing for a while
 * @property {"wait" | "now"} [moment] for a tap that has to be timed
 */

/** What is pointed at may move at any time, as a phone turns or a dialog opens, so it is looked for often. */
const LOOK_MS = 100;
/** The hand comes back for whoever has touched nothing for this long. */
const IDLE_MS = 8000;

/** A white glove, with the fingertip at the origin. */
const glove = () =>
  picture(
    "-30 -4 84 100",
    "glove white",
    s("path", {
      class: "paint inked",
      d: "M-9 9a9 9 0 0118 0v21c3-6 14-5 15 2 4-5 13-3 13 5 5-4 12-1 12 6v14c0 10-4 14-8 21H-2c-5-8-15-15-23-28-5-10 7-16 16-2z",
    }),
    s("path", { class: "ink-line", d: "M9 30v12M24 32v11M37 37v8" }),
    s("g", { class: "cup" }, s("rect", { class: "paint inked", x: -6, y: 76, width: 51, height: 16, rx: 7 })),
  );

/** @param {DOMRect} box @param {{x: number, y: number}} point */
const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * Points at whatever `find` gives, until the signal is aborted.
 * @param {() => Target | null} find
 * @param {AbortSignal} signal
 */
export function keepPointing(find, signal) {
  if (signal.aborted) return;
  const ring = h("div", { class: "beacon" }, glove());
  const layer = h("div", { class: "pointing-layer", "aria-hidden": true }, ring);
  let touch = { x: -1, y: -1, at: -Infinity, down: false };
  let waitingSince = performance.now();

  function look() {
    const now = performance.now();
    const target = find();
    // So quick a second tap on one spot would be ignored, so none is asked for.
    if (!target || touch.down || (now - touch.at < UNREAD_MS && holds(target.box, touch))) {
      waitingSince = now;
      return layer.remove();
    }
    const isIdle = now - waitingSince > IDLE_MS;
    if (target.late && !isIdle) return layer.remove();
    // Nothing outside a dialog can lie over it.
    const parent = topDialog() ?? document.body;
    if (layer.parentNode !== parent) parent.append(layer);
    const { box, round = false, hand = false, moment } = target;
    const frame = layer.getBoundingClientRect();
    const place = { left: box.x - frame.x, top: box.y - frame.y, width: box.width, height: box.height };
    for (const [side, pixels] of Object.entries(place)) ring.style.setProperty(side, `${pixels}px`);
    ring.classList.toggle("round", round);
    ring.classList.toggle("with-hand", hand || isIdle);
    set(ring, { "data-moment": moment });
  }

  /** @param {PointerEvent} event */
  function touched({ x, y, type }) {
    touch = { x, y, at: performance.now(), down: type === "pointerdown" };
    waitingSince = touch.at;
    layer.remove();
  }
  const early = { capture: true, signal };
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
    addEventListener(type, touched, early);
  addEventListener("scroll", look, early);
  const timer = setInterval(look, LOOK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    layer.remove();
  });
}
