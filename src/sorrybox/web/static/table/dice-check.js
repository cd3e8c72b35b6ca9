/** The page's own check of a game's dice, by the steps under "Checkable dice" in docs/files.md. */
import { hmac, sha256 } from "../lib/sha256.js";

/** @import { Step, Table } from "../lib/types.js" */

const CHANCE = ["roll", "held", "dropped"];
const SHAKIN_WHITE = [..."RBYG.."];
const SHAKIN_BLUE = ["sorry", "slide", "blank", "blank", "blank", "blank"];

/** @param {string} text */
const bytesOf = (text) => [...new TextEncoder().encode(text)];

/** @param {string} seed */
export const hashOf = (seed) =>
  sha256(bytesOf(seed))
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** Whether a roll is the one that a seed gives. @param {string} seed @param {number} number @param {string} action @param {Table["options"]} options */
function follows(seed, number, action, options) {
  /** @param {number} die @param {(string | number)[]} faces */
  const face = (die, faces) =>
    faces[
      hmac(bytesOf(seed), bytesOf(`${number}:${die}`)).reduce(
        (rest, byte) => (rest * 256 + byte) % faces.length,
        0,
      )
    ];
  if ("blue_die" in options)
    return action === `roll ${face(0, options.blue_die)} ${face(1, options.red_die)}`;
  // A player whose START is empty throws only the blue die.
  const [blue, [...white] = ""] = action.split(" ").slice(1).reverse();
  const due = white.map((_, die) => face(die, SHAKIN_WHITE));
  return `${due.sort()}` === `${white.sort()}` && blue === face(white.length, SHAKIN_BLUE);
}

/** The first roll that doesn't follow from a seed. @param {string} seed @param {Step[]} steps @param {Table["options"]} options */
export function firstFalseRoll(seed, steps, options) {
  return steps
    .filter(({ details }) => CHANCE.includes(details.kind))
    .find(
      ({ details }, number) => details.kind === "roll" && !follows(seed, number, details.action, options),
    );
}
