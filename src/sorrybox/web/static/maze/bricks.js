/** Toy bricks, seen from above and a little from the front. */
import { emblem } from "../art/colors.js";
import { s } from "../lib/dom.js";

/** @import { Color } from "../art/colors.js" */

const LENGTH = 80;
export const THICKNESS = 20;
const HEIGHT = 9;

/**
 * Round studs, as two strokes of dots: their sides and their tops.
 * @param {number[][]} points
 * @param {number} width
 */
export function studs(points, width) {
  const dots = (/** @type {number} */ drop) => points.map(([x, y]) => `M${x} ${y + drop}h0`).join("");
  return [
    s("path", { class: "studs under", "stroke-width": width + 1, d: dots(1) }),
    s("path", { class: "studs", "stroke-width": width, d: dots(-1) }),
  ];
}

/**
 * A plain block whose top is centred on the origin.
 * @param {number} width
 * @param {number} depth
 */
export function block(width, depth) {
  const top = { x: -width / 2, y: -depth / 2, width, height: depth, rx: 3.5 };
  return [
    s("rect", { ...top, class: "cast-shadow", x: top.x + 3, y: top.y + 4, height: depth + HEIGHT }),
    s("rect", { ...top, class: "paint-dark", height: depth + HEIGHT }),
    s("rect", { ...top, class: "paint" }),
  ];
}

/**
 * A wall, centred on the origin. The two walls of a barricade differ: the `base` is wide, the `top` striped.
 * @param {Color | "white"} color
 * @param {boolean} upright
 * @param {"single" | "base" | "top"} level
 */
export function brick(color, upright, level = "single") {
  const thickness = { single: THICKNESS, base: THICKNESS + 16, top: THICKNESS }[level];
  const length = level === "top" ? LENGTH - 30 : LENGTH;
  const along = (/** @type {number} */ offset) => (upright ? [0, offset] : [offset, 0]);
  const lift = level === "top" ? HEIGHT + 3 : HEIGHT / 2;
  const body = upright ? block(thickness, length) : block(length, thickness);
  const art = s("g", { class: `brick ${color}`, transform: `translate(0 ${-lift})` }, body);
  if (level === "top") {
    const stripes = "M-19 8l9-16M-4.5 8l9-16M10 8l9-16";
    art.append(s("path", { class: "stripes", d: stripes, transform: upright ? "rotate(90)" : null }));
  } else if (color === "white") art.append(...studs([-30, -10, 10, 30].map(along), 11));
  else if (level === "base") art.append(...[-32, 32].map(along).map(([x, y]) => emblem(color, 12, x, y)));
  else art.append(...studs([-29, 29].map(along), 11), emblem(color, 16));
  return art;
}
