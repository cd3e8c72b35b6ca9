/** A picture for each lesson, by which a child who can't read finds it. */
import { emblem } from "../art/colors.js";
import { put } from "../art/covers.js";
import { dieArt } from "../art/dice.js";
import { pawnArt } from "../art/pawn.js";
import { clawArt, cupArt } from "../art/props.js";
import { picture, s } from "../lib/dom.js";
import { brick } from "../maze/bricks.js";
import { HOUSE } from "../maze/drawing.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} tint @param {Child[]} art */
const scene = (tint, ...art) => picture("-110 -75 220 150", `scene ${tint}`, ...art);

const house = () =>
  s(
    "g",
    { class: "red" },
    s("path", { class: "inked", fill: "#fff", d: HOUSE }),
    emblem("red", 30, 0, 8, "paint"),
  );

/** @param {string} d */
const flight = (d) => s("path", { class: "flight", d });

export const PICTURES = {
  leave: () =>
    scene(
      "yellow",
      put(-66, 26, 0, 0.95, house()),
      put(-6, 34, 0, 0.8, brick("red", true)),
      flight("M-58-18Q-36-62 8-48"),
      put(52, -2, 16, 1.1, pawnArt("red", true)),
    ),
  tag: () =>
    scene(
      "blue",
      s("rect", { class: "inked", fill: "var(--sorry)", x: -98, y: -36, width: 116, height: 94, rx: 12 }),
      put(-66, 18, 0, 0.78, pawnArt("red", false, "waiting")),
      put(-14, 18, 0, 0.78, pawnArt("red", false, "waiting")),
      put(62, 8, -12, 1.1, pawnArt("red", true)),
    ),
  home: () =>
    scene(
      "green",
      put(-58, 6, 0, 1.3, house()),
      put(-2, 32, -8, 0.62, pawnArt("red", false)),
      put(30, 28, -8, 0.62, pawnArt("red", false)),
      put(68, 12, -8, 0.92, pawnArt("red", true, "tagged")),
    ),
  wall: () =>
    scene(
      "blue",
      put(-66, 16, 0, 1.05, pawnArt("red", true)),
      s("rect", { class: "flight", x: -18, y: -14, width: 22, height: 76, rx: 8 }),
      flight("M-4-26Q4-56 26-52"),
      put(62, -14, 38, 1.15, brick("white", true)),
    ),
  claw: () => scene("red", put(0, 28, 0, 1, pawnArt("yellow", true), clawArt(60))),
  shakin: () =>
    scene(
      "yellow",
      put(-44, 4, 50, 0.62, cupArt()),
      put(48, -30, -16, 0.46, dieArt("white", "red")),
      put(66, 32, 18, 0.46, dieArt("white", "red")),
    ),
};
