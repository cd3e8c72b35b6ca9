/** What the games and their variants are called. */

/** @import { Variant } from "./types.js" */

export const GAMES = {
  shakin: { title: "Shakin' Sorry!", blurb: "Shake four dice Home first." },
  ubuild: { title: "U-Build Sorry!", blurb: "Race through a moving maze." },
};

/** @type {{key: Variant, title: string, blurb: string}[]} */
export const VARIANTS = [
  {
    key: "barricades",
    title: "Barricades",
    blurb: "Stack one wall on another. Only IGNORE WALLS gets over that.",
  },
  { key: "fast", title: "Fast game", blurb: "Both small pawns get to use the same steps." },
  { key: "two_sets", title: "Two sets", blurb: "For two players: two colours each, one colour a turn." },
];

/** @type {Record<string, string>} */
export const RED_FACES = { wall: "Wall", claw: "Claw", ignore: "No walls" };
