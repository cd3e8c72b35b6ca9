/** Dice of both games, each 100 units square and centred on the origin. */
import { t } from "../lib/catalogue.js";
import { picture, s } from "../lib/dom.js";
import { COLORS, emblem } from "./colors.js";

/** @typedef {"white" | "blue" | "red"} Body */
/** @typedef {string | number} Face a number, a colour, or a word of the notation such as "wall" or "slide" */

/** Pips as cells of a three-by-three grid. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {Record<string, string>} */
const MARKS = {
  wall: "M-30-8h60v28h-60zM-21-8v-12h13v12M8-8v-12h13v12",
  claw: "M0-34v14M-9-20h18v10h-18zM-9-13L-27 4l13 22M9-13L27 4 14 26",
  ignore: "M-7 26V2H7v24zM-29 16C-27-34 23-34 27 12M16 3l11 12 8-15",
  slide: "M-30-28C-6-28-14 0 22 0M13-11L25 0 13 11",
  sorry: "M0-32v22M0 2v.1",
};

/** @param {Face} face */
function faceArt(face) {
  if (face === "?" || Number(face) >= PIPS.length) return s("text", { "font-size": 62, y: -2 }, face);
  if (typeof face === "number") {
    return [...PIPS[face]].map(Number).map((cell) => {
      const [cx, cy] = [((cell % 3) - 1) * 24, (Math.floor(cell / 3) - 1) * 23 - 4];
      return s("circle", { class: "on-paint", cx, cy, r: 9 });
    });
  }
  const color = COLORS.find((color) => color === face);
  if (color)
    return s("g", { class: color }, s("circle", { class: "paint", cy: -4, r: 34 }), emblem(color, 40, 0, -4));
  if (!(face in MARKS)) return null;
  const word = (face === "sorry" || face === "slide") && t(`printed.${face}`);
  return [
    s("path", { class: "ink-line mark", d: MARKS[face] }),
    word && s("text", { y: 24, "font-size": 23 }, word),
  ];
}

/**
 * @param {Body} body
 * @param {Face} face
 */
export function dieArt(body, face) {
  return s(
    "g",
    { class: `die ${body}` },
    s("rect", { class: "paint-dark inked", x: -48, y: -48, width: 96, height: 98, rx: 22 }),
    s("rect", { class: "paint", x: -46.5, y: -46.5, width: 93, height: 85, rx: 20.5 }),
    faceArt(face),
  );
}

/**
 * A die as a picture of its own.
 * @param {Body} body
 * @param {Face} face
 */
export function diePicture(body, face) {
  return picture("-50 -50 100 102", "die", dieArt(body, face));
}
