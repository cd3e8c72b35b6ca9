/** Flourishes that both games use: tumbling dice, a stamped word and confetti. */
import { COLORS } from "../art/colors.js";
import { dieArt } from "../art/dice.js";
import { fill, h } from "../lib/dom.js";
import { animate, offsetTo, pause, prefersStillness } from "../lib/motion.js";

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
 */
export async function tumble(die, body, faces, from) {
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
  await animate(die, bounces, 620 + jitter(70), "ease-out");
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
  await animate(element, { scale: [2.4, 0.92, 1], opacity: [0, 1, 1] }, 260, "ease-out");
  await pause(650);
  await animate(element, { opacity: [1, 0] }, 140);
  element.remove();
}

/** Rains little bricks over the screen. @param {Element} parent */
export function confetti(parent) {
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
