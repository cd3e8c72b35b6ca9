/** Animation at the table's pace. With reduced motion nothing travels, but pauses remain. */

/** @import { Speed } from "./types.js" */

/** How long things take at each speed. @type {Record<Speed, number>} */
export const PACES = { slow: 1.5, normal: 1, fast: 0.55, instant: 0 };

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let pace = 1;
/** How to end each wait and animation that is under way. @type {Set<() => void>} */
const underWay = new Set();

/** @param {number} factor */
export function setPace(factor) {
  pace = factor;
}

export const isInstant = () => !pace;
export const prefersStillness = () => reduced.matches;

/** Waits in real time. @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for something, or until `skipAhead`. @param {Promise<unknown>} wait */
export async function unlessSkipped(wait, onSkip = () => {}) {
  let skip = onSkip;
  await new Promise((resolve) => {
    skip = () => resolve(onSkip());
    underWay.add(skip);
    wait.then(resolve);
  });
  underWay.delete(skip);
}

/** Ends whatever is moving or waiting at the table's pace. */
export function skipAhead() {
  for (const skip of [...underWay]) skip();
}

/** Waits at the table's pace; a hidden tab does not wait. @param {number} ms */
export async function pause(ms) {
  if (pace && !document.hidden) await unlessSkipped(sleep(ms * pace));
}

/**
 * Plays keyframes, after which the element has its own style again.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} ms
 */
export async function animate(element, keyframes, ms, easing = "ease-in-out") {
  if (!pace || reduced.matches || document.hidden) return;
  const animation = element.animate(keyframes, { duration: ms * pace, easing });
  // A tab that is hidden halfway never reports the end.
  const end = Promise.race([animation.finished.catch(() => {}), sleep(ms * pace + 200)]);
  await unlessSkipped(end, () => animation.finish());
}

/** A head-shake. @param {Element} element */
export function wobble(element) {
  return animate(element, { translate: ["0", "-6px", "6px", "-4px", "3px", "0"] }, 320);
}

/**
 * The transform that lays an element over a rectangle of the screen.
 * @param {Element} element
 * @param {DOMRect} rect
 */
export function offsetTo(element, rect) {
  const own = element.getBoundingClientRect();
  return {
    x: rect.x + rect.width / 2 - own.x - own.width / 2,
    y: rect.y + rect.height / 2 - own.y - own.height / 2,
    scale: rect.width / (own.width || 1),
  };
}
