/** A dialog that opens or closes under a finger must not take the rest of a tap meant for what was there. */
import { DOUBLE_TAP_MS } from "../lib/widgets.js";

/** How far apart a child's two taps on one thing may land. */
const SAME_PLACE_PX = 24;

/** @typedef {{x: number, y: number, timeStamp: number}} Tap */

/** @param {Tap} tap @param {Tap | null} before */
export const isSecondTap = (tap, before) =>
  before !== null &&
  tap.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(tap.x - before.x, tap.y - before.y) < SAME_PLACE_PX;

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** @param {AbortSignal} signal */
export function ignoreStrayTaps(signal) {
  /** The dialog that the latest tap was meant for, if any. @type {Element | undefined} */
  let meant;
  /** @type {Tap | null} */
  let lifted = null;

  /** @param {Event} event */
  function screen(event) {
    if (topDialog() === meant) return;
    event.stopPropagation();
    event.preventDefault();
  }
  const first = { capture: true, signal };
  addEventListener(
    "pointerdown",
    (event) => {
      if (!isSecondTap(event, lifted)) meant = topDialog();
      screen(event);
    },
    first,
  );
  addEventListener("pointerup", (event) => (lifted = event), first);
  // A click without a count is a key's or a screen reader's.
  addEventListener("click", (event) => event.detail > 0 && screen(event), first);
}
