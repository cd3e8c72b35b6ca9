/** A draft is a maze, playable or not, with its dice and Claw odds. */
import { isDrawable } from "./edits.js";

/** @import { Draft } from "../lib/types.js" */

/** @param {any} draft @returns {draft is Draft} */
export const isDraft = (draft) =>
  isDrawable(draft?.maze) && Array.isArray(draft.blue_die) && Array.isArray(draft.red_die);

/** Whether two drafts play the same, whatever they are called. @param {Draft} one @param {Draft} other */
export function playsAlike(one, other) {
  /** @param {Draft} draft */
  const spelled = ({
    maze: { size, sorry, white, red, blue, yellow, green },
    blue_die,
    red_die,
    claw_chance,
  }) => JSON.stringify([size, sorry, white, red, blue, yellow, green, blue_die, red_die, claw_chance]);
  return spelled(one) === spelled(other);
}

/** @param {Draft} one @param {Draft} other */
export const isSame = (one, other) => playsAlike(one, other) && one.maze.name === other.maze.name;
