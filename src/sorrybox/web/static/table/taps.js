/** A dialog that opens or closes under a finger must not take the rest of a tap meant for what was there. */
import { DOUBLE_TAP_MS } from "../lib/widgets.js";

/** How far apart a child's two taps on one thing may land. */
const SAME_PLACE_PX = 24;
/** Nobody reads a dialog and answers it this quickly. */
export const UNREAD_MS = 600;

/** @param {PointerEvent} tap @param {PointerEvent | null} before */
export const isSecondTap = (tap, before, ms = DOUBLE_TAP_MS) =>
  before !== null &&
  tap.timeStamp - before.timeStamp < ms &&
  Math.hypot(tap.x - before.x, tap.y - before.y) < SAME_PLACE_PX;

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** Nothing in the bar costs a turn, so its dialogs open and close as fast as one likes. @param {Event} event */
const isOnBar = ({ target }) => target instanceof Element && target.closest(".bar") !== null;

/** @param {AbortSignal} signal */
export function ignoreStrayTaps(signal) {
  /** The dialog that the latest tap was meant for, if any. @type {Element | undefined} */
  let meant;
  /** @type {PointerEvent | null} */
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
      if (isOnBar(event) || !isSecondTap(event, lifted, UNREAD_MS)) meant = topDialog();
      screen(event);
    },
    first,
  );
  addEventListener("pointerup", (event) => (lifted = isOnBar(event) ? null : event), first);
  // A click without a count is a key's or a screen reader's.
  addEventListener("click", (event) => event.detail > 0 && screen(event), first);
}
