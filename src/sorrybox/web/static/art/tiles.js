/** The pictures on the start screen's small tiles. */
import { picture, s } from "../lib/dom.js";
import { brick } from "../maze/bricks.js";
import { emblem } from "./colors.js";
import { put } from "./covers.js";
import { dieArt } from "./dice.js";
import { pawnArt } from "./pawn.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} color the tile's tint @param {Child[]} art */
const tile = (color, ...art) => picture("-50 -50 100 100", `tile-picture ${color}`, ...art);

/** @param {string} paint @param {string} d */
const shape = (paint, d) => s("path", { class: `${paint} inked`, d });

export const TILE_PICTURES = {
  /** A pawn in a scholar's cap. */
  learn: () =>
    tile(
      "yellow",
      put(0, 9, 0, 0.88, pawnArt("green", false)),
      s(
        "g",
        { class: "blue" },
        shape("paint-dark", "M-15-28v9q15-6 30 0v-9z"),
        shape("paint", "M0-42l31 10L0-23l-31-9z"),
      ),
      s("path", { class: "ink-line", d: "M0-32l25 3v10" }),
      s("circle", { class: "paint inked", cx: 25, cy: -16, r: 4 }),
    ),
  /** A jigsaw piece with a star. */
  puzzles: () =>
    tile(
      "green",
      put(
        -5,
        6,
        -10,
        1,
        s(
          "g",
          { class: "blue" },
          shape("paint", "M-26-26h20a10 10 0 1112 0h20v20a10 10 0 110 12v20h-52v-19a8 8 0 100-14z"),
        ),
        emblem("yellow", 24, 5, 2, "yellow paint"),
      ),
    ),
  /** A heap of bricks. */
  workshop: () =>
    tile(
      "blue",
      put(-6, 24, 0, 0.75, brick("yellow", false)),
      put(7, 3, 0, 0.75, brick("green", false)),
      put(-5, -21, -9, 0.75, brick("red", false)),
    ),
  /** An open box, with the dice jumping out. */
  box: () =>
    tile(
      "red",
      shape("paint-dark", "M-31 6l7-11h48l7 11z"),
      put(-15, -12, -16, 0.3, dieArt("blue", 3)),
      put(16, -23, 14, 0.28, dieArt("white", "yellow")),
      shape("paint", "M-31 6h62v26q0 4-4 4h-54q-4 0-4-4z"),
      shape("paint-light", "M-31 6l-10 12h33L0 6l8 12h33L31 6z"),
    ),
  /** Three pawns, close together. */
  family: () =>
    tile(
      "yellow",
      put(-20, 0, -5, 0.74, pawnArt("red", false)),
      put(20, 0, 5, 0.74, pawnArt("blue", false)),
      put(0, 21, 0, 0.54, pawnArt("green", false)),
    ),
};
