/** A draft is a maze, playable or not, with its dice and Claw odds. */
import { isDrawable } from "./edits.js";

/** @import { Draft } from "../lib/types.js" */

/** @param {any} draft @returns {draft is Draft} */
export const isDraft = (draft) =>
  isDrawable(draft?.maze) && Array.isArray(draft.blue_die) && Array.isArray(draft.red_die);

/** All that makes a draft play as it does. @param {Draft} draft */
function spelled({ maze, blue_die, red_die, claw_chance }) {
  const { size, sorry, white, red, blue, yellow, green } = maze;
  return JSON.stringify([size, sorry, white, red, blue, yellow, green, blue_die, red_die, claw_chance]);
}

/** Whatever they are called. @param {Draft} one @param {Draft} other */
export const playsAlike = (one, other) => spelled(one) === spelled(other);

/** @param {Draft} one @param {Draft} other */
export const isSame = (one, other) => playsAlike(one, other) && one.maze.name === other.maze.name;
