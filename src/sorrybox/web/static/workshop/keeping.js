/** Keeping a maze in this browser. */
import { t } from "../lib/catalogue.js";
import { confirmed, toast } from "../lib/messages.js";
import { newId } from "../lib/storage.js";
import { keptMazes } from "../setup/design.js";
import { isSame } from "./drafts.js";

/** @import { Draft } from "../lib/types.js" */

/** @param {Draft} draft */
const twinOf = (draft) => keptMazes.entries().find(([, other]) => isSame(other, draft))?.[0];

/**
 * Keeps a playable draft under its name, asking before it replaces another.
 * @param {Draft} draft
 * @returns {Promise<string | undefined>} its id, if it is now kept
 */
export async function keep(draft) {
  const { name } = draft.maze;
  const twin = twinOf(draft);
  const namesake = keptMazes.entries().find(([, { maze }]) => maze.name === name)?.[0];
  const ask = () =>
    confirmed(t("library.ask_replace"), t("library.namesake", { name }), t("library.replace"));
  if (!twin && namesake && !(await ask())) return undefined;
  const id = twin ?? namesake ?? newId();
  const saved = keptMazes.set(id, draft);
  toast(saved ? t("library.kept", { name }) : t("library.not_kept", { name }));
  return saved ? id : undefined;
}

/** Keeps a playable draft beside any namesake, and says whether it is now kept. @param {Draft} draft */
export const keepBeside = (draft) => Boolean(twinOf(draft)) || keptMazes.set(newId(), draft);
