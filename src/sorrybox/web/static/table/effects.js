/** Flourishes that both games use: tumbling dice, trails, a stamped word and confetti. */
import { COLORS } from "../art/colors.js";
import { dieArt } from "../art/dice.js";
import { fill, h } from "../lib/dom.js";
import { animate, offsetTo, pause, prefersStillness } from "../lib/motion.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { say, speaks } from "../lib/speech.js";

/** @import { Body, Face } from "../art/dice.js" */

const CONFETTI = 70;

/** @param {number} size */
const jitter = (size) => (Math.random() - 0.5) * 2 * size;

/**
 * Throws a die from a place on the screen. It bounces, showing other faces, and lands as it was drawn.
 * @param {SVGElement} die
 * @param {Body} body
 * @param {Face[]} faces
 * @param {DOMRect} from
 * @param {number} ms the longest that it takes
 */
export async function tumble(die, body, faces, from, ms = 520) {
  const { x, y } = offsetTo(die, from);
  const result = [...die.childNodes];
  const spin = (Math.random() < 0.5 ? -1 : 1) * (500 + jitter(120));
  /** @param {number} left how much of the way is left @param {number} height @param {number} scale */
  const at = (left, height, scale) => ({
    transform: `translate(${x * left}px, ${y * left - height}px) rotate(${spin * left}deg) scale(${scale})`,
  });
  const flicker = setInterval(
    () => fill(die, dieArt(body, faces[Math.floor(Math.random() * faces.length)])),
    80,
  );
  const bounces = [
    at(1, 0, 0.5),
    at(0.6, 34, 1.3),
    at(0.33, 0, 1),
    at(0.17, 14, 1.14),
    at(0.06, 0, 1),
    at(0, 0, 1),
  ];
  await animate(die, bounces, ms * (1 - Math.random() / 5), "ease-out");
  clearInterval(flicker);
  fill(die, result);
}

/**
 * Stamps a word over the board for a moment.
 * @param {Element} board
 * @param {string} word
 * @param {string} color
 */
export async function stamp(board, word, color) {
  const element = h("div", { class: `stamp ${color}`, "aria-hidden": true }, word);
  board.after(element);
  if (speaks()) say(word, { wait: true });
  await animate(element, { scale: [2.4, 0.92, 1], opacity: [0, 1, 1] }, 260, "ease-out");
  await pause(450);
  await animate(element, { opacity: [1, 0] }, 140);
  element.remove();
}

/** Clears the board for what comes next. @param {Element} board */
export function unstamp(board) {
  board.parentElement?.querySelector(".stamp")?.remove();
}

/**
 * Leaves a dotted line between two places on the screen, which fades.
 * @param {Element} board
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {string} color
 * @param {number} ms
 */
export async function trail(board, from, to, color, ms) {
  const origin = board.getBoundingClientRect();
  const [a, b] = [from, to].map(({ x, y, width, height }) => [
    x + width / 2 - origin.x,
    y + height / 2 - origin.y,
  ]);
  const line = h("i", { class: `trail ${color}` });
  Object.assign(line.style, {
    left: `${a[0]}px`,
    top: `${a[1]}px`,
    width: `${Math.hypot(b[0] - a[0], b[1] - a[1])}px`,
    rotate: `${Math.atan2(b[1] - a[1], b[0] - a[0])}rad`,
  });
  board.append(line);
  const [unwalked, whole] = ["inset(0 100% 0 0)", "inset(0 0 0 0)"];
  await animate(line, { clipPath: [unwalked, whole, whole, whole], opacity: [1, 1, 0.8, 0] }, ms, "linear");
  line.remove();
}

/** Rains little bricks over the screen. @param {Element} parent */
function confetti(parent) {
  if (prefersStillness()) return;
  const sky = h("div", { class: "confetti" });
  parent.append(sky);
  const falls = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = sky.appendChild(h("i", { class: COLORS[index % COLORS.length] }));
    piece.style.left = `${Math.random() * 100}%`;
    const transform = ["none", `translate(${jitter(90)}px, 110vh) rotate(${jitter(700)}deg)`];
    const timing = { duration: 2400 + jitter(700), delay: Math.random() * 1200, easing: "ease-in" };
    return piece.animate({ transform }, timing).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}

/** For a game, a lesson or a puzzle that is won. @param {Element} parent */
export function fanfare(parent) {
  sound("win");
  vibrate([60, 60, 60, 60, 200]);
  confetti(parent);
}
