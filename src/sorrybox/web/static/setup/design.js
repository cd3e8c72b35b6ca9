/** The mazes that this browser keeps, and the maze, dice and Claw odds that the next U-Build is set up with. */
import { collection, stored } from "../lib/storage.js";
import { isDraft } from "../workshop/drafts.js";
import { isDrawable } from "../workshop/edits.js";

/** @import { Design, UBuildDice } from "../lib/types.js" */

/** @typedef {Design & {kept?: string}} Choice `kept` is the id of a kept maze, which is played as it is kept then */

const DICE = /** @type {const} */ (["blue_die", "red_die", "claw_chance"]);

/** Those of the dice and odds that are given, and not as in `other`. @param {Partial<UBuildDice>} dice @param {UBuildDice} other @returns {Partial<UBuildDice>} */
export const differences = (dice, other) =>
  Object.fromEntries(
    DICE.filter((key) => `${dice[key] ?? other[key]}` !== `${other[key]}`).map((key) => [key, dice[key]]),
  );

/** @param {Partial<UBuildDice>} dice @param {UBuildDice} other */
export const differs = (dice, other) => Object.keys(differences(dice, other)).length > 0;

export const keptMazes = collection("mazes", 1, {
  isSound: isDraft,
  split: (drafts) => [drafts].flat().map((draft, index) => [`released-${index}`, draft]),
});

/** Null stands for the standard game. */
const choice = stored("design", 1, /** @type {Choice | null} */ (null), {
  isSound: (design) => design === null || isDrawable(design.maze),
});

export const chooseDesign = choice.set;

/** The id of the chosen maze, if it is a kept one. Earlier releases chose a copy, dice and all, with no id. */
function chosenId() {
  const { kept, maze, red_die } = choice.get() ?? {};
  return kept ?? (red_die && keptMazes.entries().find(([, draft]) => draft.maze.name === maze?.name)?.[0]);
}

/** @returns {Design | null} */
export function chosenDesign() {
  const id = chosenId();
  return id ? (keptMazes.get(id) ?? null) : choice.get();
}

/** Says whether the maze is gone for good. @param {string} id */
export function forgetMaze(id) {
  const wasChosen = chosenId() === id;
  const gone = keptMazes.remove(id);
  if (gone && wasChosen) choice.set(null);
  return gone;
}
