/** What a backup takes from the service. The offline app has a file of its own in this one's place. */
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { household } from "../lib/household.js";
import { callInTurn } from "./batches.js";
import { clock, sync } from "./sync.js";

/** @import { Entry, Member, Result, Row } from "../lib/types.js" */

const GAMES_AT_ONCE = 100;

/** @returns {Promise<{tables: Row[], members: Member[], results: Result[], entries: Entry[]}>} */
export async function contents() {
  await sync().catch(() => {}); // A household that is full still has its backup.
  const key = household()?.key ?? "";
  const { tables: ids, folders } = await callInTurn("backup_index", { key });
  const [tables, results] = [/** @type {Row[]} */ ([]), /** @type {Result[]} */ ([])];
  while (ids.length) {
    const { rows, done } = await callInTurn("backup_games", { key, tables: ids.slice(0, GAMES_AT_ONCE) });
    tables.push(...rows);
    ids.splice(0, done);
  }
  for (const folder of folders)
    results.push(...(await callInTurn("backup_results", { key, folder })).results);
  // Last, so that no result points to a member who is missing.
  const { members, entries } = await callInTurn("household", { key, ...clock() });
  return { tables, members, results, entries: entries ?? [] };
}

/** What the dialog says above and below its buttons. @param {AbortSignal} _ @returns {HTMLElement[]} */
export const aboutBackups = (_) => [h("p", {}, t("family.backup_about"))];
