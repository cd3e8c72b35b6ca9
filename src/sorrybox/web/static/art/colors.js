/** The four colours. Each has a shape of its own, so that the game reads in greyscale. */
import { picture, s } from "../lib/dom.js";

/** @typedef {import("../lib/types.js").Color} Color */

/** @type {Color[]} */
export const COLORS = ["red", "blue", "yellow", "green"];

const SHAPES = {
  red: "M0 9C-14 0-10-9-4.5-9Q-1.5-9 0-5.5Q1.5-9 4.5-9C10-9 14 0 0 9z",
  blue: "M0-11L9 0 0 11-9 0z",
  yellow: "M0-11l3.3 6.6 7.3 1.1-5.3 5.1 1.3 7.3L0 5.7l-6.6 3.4 1.3-7.3-5.3-5.1 7.3-1.1z",
  green: "M0-10L10 7.5H-10z",
};

/**
 * A colour's shape, about `size` across, centred on x and y.
 * @param {Color} color
 * @param {number} size
 */
export function emblem(color, size, x = 0, y = 0, className = "on-paint") {
  return s("path", {
    d: SHAPES[color],
    class: className,
    transform: `translate(${x} ${y}) scale(${size / 20})`,
  });
}

/**
 * A colour's shape on a disc, to stand beside text.
 * @param {Color} color
 */
export function badge(color) {
  return picture(
    "-16 -16 32 32",
    `badge ${color}`,
    s("circle", { r: 16, class: "paint" }),
    emblem(color, 18),
  );
}
