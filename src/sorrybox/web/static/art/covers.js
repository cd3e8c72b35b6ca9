/** The pictures on the start screen's cards, and the wordmark. */
import { h, picture, s, set } from "../lib/dom.js";
import { MazeDrawing } from "../maze/drawing.js";
import { COLORS } from "./colors.js";
import { dieArt } from "./dice.js";
import { pawnArt } from "./pawn.js";
import { clawArt, cupArt } from "./props.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {number} x @param {number} y @param {number} turn @param {number} scale @param {Child[]} art */
export const put = (x, y, turn, scale, ...art) =>
  s("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, ...art);

/** A part that jiggles under the pointer. @param {Child[]} art */
const lively = (...art) => s("g", { class: "lively" }, ...art);

export function shakinCover() {
  return picture(
    "0 10 400 220",
    "cover felt",
    [260, 170, 95].map((r) => s("circle", { cx: 250, cy: 125, r, fill: "#fff", opacity: 0.06 })),
    s("path", { class: "whoosh", d: "M172 62q24-14 42-12M186 112l22-2M168 166q14 12 30 16" }),
    put(98, 122, 68, 0.92, lively(cupArt())),
    put(254, 58, -16, 0.5, lively(dieArt("white", "red"))),
    put(330, 82, 20, 0.46, dieArt("white", "yellow")),
    put(262, 132, 10, 0.68, lively(dieArt("blue", "sorry"))),
    put(338, 166, -22, 0.5, lively(dieArt("white", "green"))),
    put(226, 196, 28, 0.4, dieArt("white", "blue")),
  );
}

export function ubuildCover() {
  const { svg, pieces, top } = new MazeDrawing({
    name: "",
    size: 8,
    sorry: ["d4", "e4"],
    white: ["b3-b4", "b5-c5", "c5-c6", "f3-f4", "c3-d3", "f4-g4", "g4-g5", "a4-b4", "e5-e6", "g3-h3"],
    red: { home: "a1", walls: ["c4-d4"] },
    blue: { home: "a8", walls: ["d3-d4", "e4-e5"] },
    yellow: { home: "h8", walls: ["e4-f4", "e3-e4"] },
    green: { home: "h1", walls: ["d4-d5"] },
  });
  pieces.append(
    put(345, 447, 0, 0.8, pawnArt("red", false)),
    put(402, 447, 0, 0.8, pawnArt("blue", false)),
    put(458, 447, 0, 0.8, pawnArt("green", false)),
    put(232, 432, 10, 1.4, lively(pawnArt("red", true))),
  );
  top.append(put(560, 402, 0, 1.15, lively(pawnArt("yellow", true), clawArt(200))));
  set(svg, { class: "maze cover", viewBox: "165 285 470 240", "aria-hidden": true });
  return svg;
}

/** The project's name, a letter to a brick. */
export function wordmark() {
  const letters = [..."Sorrybox"].map((letter, index) => h("span", { class: COLORS[index % 4] }, letter));
  return h(
    "h1",
    { class: "wordmark", "aria-label": "Sorrybox" },
    h("span", { "aria-hidden": true }, letters),
  );
}
