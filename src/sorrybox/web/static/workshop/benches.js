/**
 * Where drafts are stored with their undo histories. A tab keeps its own bench through a reload, and files a copy
 * for when it is closed. Each copy takes a new id, so two tabs that began from one bench end with one each.
 */
import { collection, newId, stored } from "../lib/storage.js";
import { isDraft } from "./drafts.js";

/** @import { Draft } from "../lib/types.js" */

/** @typedef {{drafts: Draft[], at: number}} Bench an undo history, and the draft in it that is shown */

/** @param {any} bench @returns {bench is Bench} */
const isBench = (bench) =>
  Array.isArray(bench?.drafts) && bench.drafts.every(isDraft) && isDraft(bench.drafts[bench.at]);

const filed = collection("workshop", 1, { isSound: isBench, split: (bench) => [["first", bench]] });
const own = stored("bench", 1, /** @type {[string, Bench] | null} */ (null), {
  isSound: (entry) => isBench(entry?.[1]),
  thisTab: true,
});

/** This tab's bench, or else the one that was last worked on. @returns {Bench | undefined} */
export function openBench() {
  const entry = own.get() ?? filed.entries()[0];
  if (entry) own.set(entry);
  return entry?.[1];
}

/** @param {Bench} bench */
export function saveBench(bench) {
  const [before, id] = [own.get()?.[0], newId()];
  if (filed.set(id, bench) && before) filed.remove(before);
  own.set([id, bench]);
  addEventListener("pagehide", fileAgain);
}

/** Files this tab's bench if another tab has carried on from its copy, and says whether it is safe. */
function fileAgain() {
  const entry = own.get();
  return !entry || filed.get(entry[0]) !== undefined || filed.set(...entry);
}

/** The benches of other tabs, open or closed, by id. */
export const otherBenches = () => filed.entries().filter(([id]) => id !== own.get()?.[0]);

/** Makes another bench this tab's, and says whether the one that it leaves is safe. @param {[string, Bench]} entry */
export function moveToBench(entry) {
  if (!fileAgain()) return false;
  own.set(entry);
  return true;
}

export const forgetBench = filed.remove;
