/** What stands in each grade's land. Every piece is about 100 units square, around the origin. */
import { emblem } from "../art/colors.js";
import { put } from "../art/covers.js";
import { dieArt } from "../art/dice.js";
import { pawnArt } from "../art/pawn.js";
import { clawArt, cupArt } from "../art/props.js";
import { s } from "../lib/dom.js";
import { brick } from "../maze/bricks.js";

/** @param {string} fill @param {string} d */
const shape = (fill, d) => s("path", { class: "inked", fill, d });

const tree = () => [
  shape("#a9682f", "M-8 14h16v32h-16z"),
  shape("#2aa653", "M-26 22a20 20 0 01-6-38 24 24 0 0128-28 24 24 0 0134 26 21 21 0 01-4 40z"),
  emblem("red", 16, -12, -12, "red paint"),
  emblem("red", 16, 16, 2, "red paint"),
];
const flower = () => [
  s("path", { class: "ink-line", d: "M0 0v42" }),
  shape("#fff", "M-9-18a10 10 0 1118 0 10 10 0 116 17A10 10 0 110 10 10 10 0 11-15-1a10 10 0 116-17z"),
  s("circle", { class: "inked", fill: "#ffc928", cy: -5, r: 8 }),
];
const heap = () => [put(-6, 26, 0, 0.8, brick("blue", false)), put(8, 2, 0, 0.8, brick("red", false))];
const parasol = () => [
  s("path", { class: "ink-line", d: "M-2-10L8 46" }),
  shape("#f0454f", "M-46 0C-44-52 26-62 42-14z"),
  shape("#fff", "M-18-5C-22-30-14-42-8-44 4-40 14-28 14-10z"),
];
const fir = () => [shape("#dff4ff", "M0-48l24 34H12l22 26H18l22 26h-80l22-26h-16l22-26h-12z")];
const cactus = () => [
  shape(
    "#35b95f",
    "M-9 46V18q-25 0-25-34 7-8 14 0Q-20 4-9 4v-40q9-14 18 0v28q11 0 11-18 7-8 14 0Q34 6 9 6v40z",
  ),
];
const tower = () => [
  s("path", { class: "ink-line", d: "M0-22v-30" }),
  shape("#f0454f", "M0-52l24 8-24 8z"),
  shape("#f7f7fb", "M-22 46V-4l-8-6v-20h13v9h10v-9H7v9h10v-9h13v20l-8 6v50z"),
  shape("#5b43d6", "M-9 46V26a9 9 0 0118 0v20z"),
];
const crown = () => [shape("#ffc928", "M-30 26l-8-46 22 18L0-32 16-2l22-18-8 46z")];

/** By grade: the land's paint, and its pieces. The first is its sign. */
export const LANDS = [
  { paint: "green", pieces: [tree, flower, heap] },
  {
    paint: "yellow",
    pieces: [parasol, () => [put(0, 10, 14, 0.56, dieArt("blue", 5))], () => [put(0, 4, -12, 0.5, cupArt())]],
  },
  {
    paint: "blue",
    pieces: [fir, () => [pawnArt("red", false, "frozen")], () => [pawnArt("green", false, "frozen")]],
  },
  {
    paint: "red",
    pieces: [() => [put(0, 40, 0, 0.95, clawArt(10))], cactus, () => [pawnArt("yellow", false, "waiting")]],
  },
  { paint: "purple", pieces: [tower, crown, () => [pawnArt("blue", true, "tagged")]] },
];
