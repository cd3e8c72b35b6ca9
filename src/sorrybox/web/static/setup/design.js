/** The maze, dice and Claw odds that the next game of U-Build is set up with. */
import { go } from "../lib/router.js";
import { stored } from "../lib/storage.js";

/** @import { Design } from "../lib/types.js" */

/** Null stands for the standard game. */
export const chosenDesign = stored("design", 1, /** @type {Design | null} */ (null));

/** Opens the set-up screen with a maze. @param {Design} design */
export function setUpWith(design) {
  chosenDesign.set(design);
  go("/new/ubuild");
}
