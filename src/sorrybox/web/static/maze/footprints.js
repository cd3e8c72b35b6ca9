/** Footprints along a route, for the guide and the coach. */
import { s } from "../lib/dom.js";
import { center } from "./geometry.js";

/** How far along a step each foot lands, and how far to the side. Both keep clear of a wall half-way. */
const STRIDE = [
  [0.26, -11],
  [0.73, 11],
];
/** A shoe's sole and heel, walking to the right. */
const SHOE = "M-4-6C5-9 15-7 15 0S5 9-4 6zM-8-5.5c-9-1-9 12 0 11z";

/**
 * They take the paint of a colour's name in `className`. Each has `--step`, its number, to animate by.
 * @param {string[]} squares
 * @param {number} size the maze's
 * @param {string} className
 */
export function footprints(squares, size, className) {
  const points = squares.map((square) => center(square, size));
  const prints = points.slice(1).flatMap((to, index) => {
    const from = points[index];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const heading = (Math.atan2(dy, dx) * 180) / Math.PI;
    return STRIDE.map(([along, aside]) => {
      const place = `translate(${from.x + along * dx} ${from.y + along * dy})`;
      const transform = `${place} rotate(${heading}) translate(0 ${aside}) scale(1.2)`;
      return s("path", { class: "paint-light inked", d: SHOE, transform });
    });
  });
  for (const [index, print] of prints.entries()) print.style.setProperty("--step", `${index}`);
  return s("g", { class: `footprints ${className}` }, prints);
}
