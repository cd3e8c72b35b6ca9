/** The pawns: peg people with faces. The classes `waiting`, `frozen` and `tagged` change their look. */
import { picture, s } from "../lib/dom.js";
import { emblem } from "./colors.js";

/** @import { Color } from "./colors.js" */

function face() {
  const eyes = [-7, 7].flatMap((x) => [
    s("ellipse", { cx: x, cy: -21, rx: 5, ry: 5.8, fill: "#fff" }),
    s("circle", { cx: x * 0.9, cy: -20.3, r: 2.9, fill: "#1b1f3b" }),
  ]);
  return [
    s("g", { class: "awake" }, eyes, s("path", { class: "ink-line", d: "M-5-11.5q5 4.5 10 0" })),
    s("path", { class: "asleep ink-line", d: "M-12-20q4 4.5 8 0M4-20q4 4.5 8 0M-1.5-10h3" }),
  ];
}

/**
 * A pawn about 60 wide and 80 high, centred on the origin. A large one wears a crown.
 * @param {Color} color
 * @param {boolean} large
 * @param {string} look "", "waiting", "frozen" or "tagged"
 */
export function pawnArt(color, large, look = "") {
  const crown = "M-12-34l-3-15 9 6 6-9 6 9 9-6-3 15q-12-4-24 0z";
  return s(
    "g",
    { class: `pawn ${color} ${look}` },
    s("ellipse", { class: "cast-shadow", cy: 33, rx: 30, ry: 9 }),
    s("path", { class: "paint inked", d: "M-11-6C-20 2-26 16-26 28c0 12 52 12 52 0C26 16 20 2 11-6z" }),
    s("path", { class: "paint-dark", d: "M-24.3 24c6 8 42.6 8 48.6 0l.2 4c0 10-49 10-49 0z" }),
    emblem(color, 21, 0, 14),
    s("circle", { class: "paint inked", cy: -19, r: 19 }),
    s("path", { class: "studs", "stroke-width": 3, d: "M-13-28q3-4.5 8-5.5" }),
    face(),
    s("path", { class: "asleep ink-line snore", d: "M12-54h12L12-41h12" }),
    large && s("path", { class: "paint-light inked", d: crown }),
    large && s("path", { class: "medal inked", d: "M23 22l6-50 21 11-23 8" }),
    s("path", {
      class: "ice",
      d: "M-22-44h44q10 0 10 10v64q0 10-10 10h-44q-10 0-10-10v-64q0-10 10-10M-23-4l12-12M-23 10l9-9",
    }),
  );
}

/** A pawn as a picture of its own. @param {Color} color */
export function pawnPicture(color, look = "", large = true) {
  return picture("-52 -56 104 102", "pawn-picture", pawnArt(color, large, look));
}
