/** The reactions' pictures. They are drawn, because emoji fonts may be missing. */
import { picture, s } from "../lib/dom.js";

const [INK, WHITE, GOLD, RED, PINK, BLUE] = "#1b1f3b #fff #ffd23f #f0454f #ff9fb2 #6cc4ff".split(" ");

/** @param {string} fill @param {string} d */
const shape = (fill, d) => s("path", { fill, d });
/** @param {string} d */
const line = (d, stroke = INK) => s("path", { d, stroke, fill: "none" });
/** @param {string} fill @param {number} cx @param {number} cy @param {number} rx */
const oval = (fill, cx, cy, rx, ry = rx) => s("ellipse", { fill, cx, cy, rx, ry });
const face = () => oval(GOLD, 0, 0, 42);

/** In the order in which they are offered. */
const PICTURES = {
  hello: () => [
    s(
      "g",
      { transform: "rotate(14)" },
      shape(
        GOLD,
        "M-18 8v-37a6 6 0 0112 0v-8a6 6 0 0112 0v5a6 6 0 0112 0v10a6 6 0 0112 0v38c0 34-38 32-48 14l-16-23c-5-9 5-14 10-7z",
      ),
      line("M-6-29v24M6-32v27M18-22v19"),
    ),
    line("M-27-34q-9 6-9 17M44 12q0 12-7 20", BLUE),
  ],
  bravo: () => [
    shape(GOLD, "M-20-4q16-12 18-32c2-12 20-8 16 10l-3 14h22q10 2 8 12l-6 30q-2 9-12 9h-26l-17-5z"),
    line("M40 4H26M38 16H24M35 28H22"),
    shape(BLUE, "M-41-8h21v48h-21z"),
  ],
  laugh: () => [
    face(),
    line("M-26-20l13 7-13 7M26-20l-13 7 13 7"),
    shape(INK, "M-24 6h48c0 34-48 34-48 0z"),
    shape(PINK, "M-15 27q15-16 30 0-15 11-30 0z"),
  ],
  wow: () => [
    face(),
    ...[-16, 16].flatMap((x) => [oval(WHITE, x, -11, 11, 13), oval(INK, x, -10, 2.5)]),
    oval(INK, 0, 21, 8, 10),
  ],
  oops: () => [
    face(),
    line("M-27-14l15-8M27-14l-15-8M-14 24q14-15 28 0"),
    oval(INK, -15, -4, 3, 4),
    oval(INK, 15, -4, 3, 4),
    shape(BLUE, "M31 2c-20 28 20 28 0 0z"),
  ],
  love: () => [shape(RED, "M0 40C-72-8-26-60 0-22 26-60 72-8 0 40z"), line("M-30-12q2-12 12-13", WHITE)],
};

/** @typedef {import("../lib/transport.js").Reaction["picture"]} PictureName */

export const PICTURE_NAMES = /** @type {PictureName[]} */ (Object.keys(PICTURES));

/** @param {PictureName} name */
export function reactionPicture(name) {
  const pen = { stroke: INK, "stroke-width": 4, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return picture("-50 -50 100 100", "reaction-picture", s("g", pen, PICTURES[name]()));
}

/** A smile in a speech bubble, in the manner of the other icons. */
export const reactionsIcon = () =>
  picture(
    "0 0 24 24",
    "icon",
    s("path", { d: "M3 21l1.2-4.5A9 9 0 117.5 19.8zM9 9.5h.1M15 9.5h.1M8.5 13.5q3.5 3.5 7 0" }),
  );
