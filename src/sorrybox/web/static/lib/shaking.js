/** The phone in the hand: feeling it shaken, and making it buzz. */
import { muted } from "./sound.js";

/** In m/s². Walking, or passing the phone on, stays under half of this. */
const JOLT = 11;
/** To, fro and to again: one knock, or putting the phone down, is no shake. */
const JOLTS_TO_SHAKE = 3;
/** A hand that rests for this long has let the dice go. */
const REST_MS = 350;
/** The dice of someone who never stops fly out by themselves. */
const MOST_JOLTS = 12;
/** How quickly the guess at gravity follows the phone's tilt. */
const SETTLING = 0.1;

/** Absent on plain HTTP. @type {{requestPermission?: () => Promise<string>} | undefined} */
const sensor = /** @type {any} */ (globalThis).DeviceMotionEvent;
let hasAnswer = false;

/** @param {number | number[]} pattern milliseconds on, off, on… */
export function vibrate(pattern) {
  // Chromium logs an error if the page has had no tap yet.
  // eslint-disable-next-line no-restricted-properties -- both may be missing
  const { userActivation, vibrate } = /** @type {any} */ (navigator);
  if (userActivation?.hasBeenActive !== false && !muted.get()) vibrate?.call(navigator, pattern);
}

/** Whether the device keeps its motion to itself until it is asked, as an iPhone does. */
export const mustAskForMotion = () =>
  !hasAnswer && navigator.maxTouchPoints > 0 && sensor?.requestPermission !== undefined;

/** Call this during a tap. Says whether the page may feel motion. */
export async function askForMotion() {
  // eslint-disable-next-line no-restricted-syntax -- only iOS has it, and needs it
  const answer = await sensor?.requestPermission?.().catch(() => "denied");
  hasAnswer = true;
  return answer === "granted";
}

/** @param {DeviceMotionEventAcceleration | null} reading */
const axes = (reading) => (reading?.x == null ? null : [reading.x, reading.y ?? 0, reading.z ?? 0]);

/** A function that gives an event's acceleration. Phones without a gyroscope leave gravity in it. */
function withoutGravity() {
  /** @type {number[] | null} */
  let gravity = null;
  return (/** @type {DeviceMotionEvent} */ event) => {
    const [own, raw] = [axes(event.acceleration), axes(event.accelerationIncludingGravity)];
    if (own || !raw) return own;
    const down = (gravity ?? raw).map((value, axis) => value + (raw[axis] - value) * SETTLING);
    gravity = down;
    return raw.map((value, axis) => value - down[axis]);
  };
}

/**
 * @param {{felt: () => void, jolted: () => void, released: () => void}} listeners for any reading, for each turn of
 *   the hand during a shake, and for its end
 * @param {AbortSignal} signal
 */
export function listenForShakes({ felt, jolted, released }, signal) {
  const read = withoutGravity();
  /** @type {number[]} */
  let last = [];
  let [jolts, timer] = [0, 0];

  function rest() {
    const wasShaken = jolts >= JOLTS_TO_SHAKE;
    jolts = 0;
    if (wasShaken && !signal.aborted) released();
  }

  /** @param {DeviceMotionEvent} event */
  function onMotion(event) {
    const push = read(event);
    if (!push) return;
    hasAnswer = true;
    felt();
    if (Math.hypot(...push) < JOLT) return;
    if (jolts && push.reduce((sum, value, axis) => sum + value * last[axis], 0) > 0) return;
    last = push;
    jolts += 1;
    clearTimeout(timer);
    timer = setTimeout(rest, REST_MS);
    if (jolts > 1) jolted();
    if (jolts >= MOST_JOLTS) rest();
  }
  addEventListener("devicemotion", onMotion, { signal });
}
