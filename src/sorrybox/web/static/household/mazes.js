/** The household's mazes, kept in step with this browser's. */
import { collection, newId } from "../lib/storage.js";
import { chooseDesign, chosenDesign, forgetMaze, keptMazes } from "../setup/design.js";
import { isDraft } from "../workshop/drafts.js";
import { parsed } from "./entries.js";

/** @import { Entry } from "../lib/types.js" */

export const MAZES = "mazes";

/** Each maze as the household knows it, or is about to: its rank, and its text unless it was deleted. */
export const sharedMazes = collection("household-mazes", 1, {
  isSound: /** @returns {pair is [number, string | null]} */ (pair) => Array.isArray(pair),
  makeDo: true,
});

/** @param {string} id @param {string | null} text */
function note(id, text) {
  const [rank, known] = sharedMazes.get(id) ?? [0, undefined];
  if (text !== known) sharedMazes.set(id, [Math.max(Date.now(), rank + 1), text]);
}

/** A maze that is new to the household gives way to its twin there, or to another that has its id. @param {Entry[]} theirs */
function makeWay(theirs) {
  for (const [id, draft] of keptMazes.entries().filter(([id]) => !sharedMazes.get(id))) {
    const text = JSON.stringify(draft);
    const twin = theirs.find((entry) => entry.text === text && !sharedMazes.get(entry.id)?.includes(null));
    const own = twin?.id ?? (theirs.some((entry) => entry.id === id) ? newId() : id);
    const wasChosen = JSON.stringify(chosenDesign()) === text;
    if (own === id || (twin && keptMazes.has(own) && !sharedMazes.get(own)) || !keptMazes.set(own, draft))
      continue;
    keptMazes.remove(id);
    if (wasChosen) chooseDesign({ ...draft, kept: own });
  }
}

/** Takes the household's changes, and returns ours with them. @param {Entry[]} theirs @returns {Entry[]} */
export function mergeMazes(theirs) {
  makeWay(theirs);
  for (const { id, rank, text } of theirs)
    if (!sharedMazes.get(id) && JSON.stringify(keptMazes.get(id)) === text) sharedMazes.set(id, [rank, text]);
  for (const [id, draft] of keptMazes.entries()) note(id, JSON.stringify(draft));
  for (const [id] of sharedMazes.entries()) if (!keptMazes.has(id)) note(id, null);
  for (const { id, rank, text } of theirs) {
    if (rank <= (sharedMazes.get(id)?.[0] ?? -Infinity)) continue;
    const draft = parsed(text);
    const isTaken = text === null ? forgetMaze(id) : isDraft(draft) && keptMazes.set(id, draft);
    if (isTaken) sharedMazes.set(id, [rank, text]);
  }
  return sharedMazes.entries().map(([id, [rank, text]]) => ({ topic: MAZES, id, rank, text }));
}
