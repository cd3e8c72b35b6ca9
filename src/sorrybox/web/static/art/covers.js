/** The pictures on the start screen's cards, and the wordmark. */
import { h, picture, s } from "../lib/dom.js";
import { brick } from "../maze/bricks.js";
import { MazeDrawing } from "../maze/drawing.js";
import { COLORS } from "./colors.js";
import { dieArt } from "./dice.js";
import { pawnArt } from "./pawn.js";
import { clawArt, cupArt } from "./props.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {number} x @param {number} y @param {number} turn @param {number} scale @param {Child[]} art */
const put = (x, y, turn, scale, ...art) =>
  s("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, ...art);

/** @param {string} className @param {Child[]} art */
function scene(className, ...art) {
  const svg = picture("0 0 400 240", className, ...art);
  svg.setAttribute("preserveAspectRatio", "xMidYMid slice");
  return svg;
}

export function shakinCover() {
  return scene(
    "cover felt",
    s("circle", { cx: 230, cy: 130, r: 150, fill: "#fff", opacity: 0.07 }),
    s("circle", { cx: 230, cy: 130, r: 95, fill: "#fff", opacity: 0.07 }),
    s("path", { class: "whoosh", d: "M172 62q24-14 50-14M186 112l22-2M168 166q14 12 30 16" }),
    put(98, 122, 68, 0.92, s("g", { class: "lively" }, cupArt())),
    put(250, 62, -16, 0.5, s("g", { class: "lively" }, dieArt("white", "red"))),
    put(326, 82, 20, 0.46, dieArt("white", "yellow")),
    put(258, 134, 10, 0.68, s("g", { class: "lively" }, dieArt("blue", "sorry"))),
    put(334, 166, -22, 0.5, s("g", { class: "lively" }, dieArt("white", "green"))),
    put(226, 198, 28, 0.4, dieArt("white", "blue")),
  );
}

export function ubuildCover() {
  const { svg, pieces, top } = new MazeDrawing({
    size: 6,
    sorry: ["d4"],
    white: ["b3-c3", "b4-b5", "c4-c5", "e3-e4", "c2-c3", "e3-f3"],
    red: { home: "a1", walls: ["c4-d4"] },
    blue: { home: "a6", walls: ["d3-d4"] },
    yellow: { home: "f6", walls: ["d4-e4"] },
    green: { home: "f1", walls: ["d4-d5"] },
  });
  const lively = (/** @type {Child[]} */ ...art) => s("g", { class: "lively" }, ...art);
  pieces.append(
    put(332, 252, 0, 0.68, pawnArt("red", false)),
    put(370, 258, 0, 0.68, pawnArt("blue", false)),
    put(240, 250, 8, 1.15, lively(pawnArt("red", true))),
    put(150, 335, 0, 1.05, pawnArt("green", true)),
    put(350, 355, 0, 0.8, pawnArt("yellow", false)),
  );
  top.append(put(462, 250, 0, 0.95, lively(pawnArt("yellow", true), clawArt(120))));
  svg.setAttribute("viewBox", "80 140 450 270");
  svg.setAttribute("preserveAspectRatio", "xMidYMid slice");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("cover");
  return svg;
}

/** A little heap of bricks. */
export function brickHeap() {
  return picture(
    "0 0 120 90",
    "heap",
    put(46, 70, 0, 1, brick("blue", false)),
    put(72, 47, 0, 1, brick("white", false)),
    put(52, 22, -9, 1, brick("red", false)),
  );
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
