/** Games, the household and this browser's things as one file, for the app and a server alike. docs/household.md gives the format. */
import { t } from "../lib/catalogue.js";
import { announceChange } from "../lib/household.js";
import { GUEST, HOUSE } from "../lib/progress.js";
import { everything, mergeBack } from "../lib/storage.js";
import { myTables } from "../lib/tables.js";
import { batches, callInTurn } from "./batches.js";
import { ensureHousehold } from "./belonging.js";
import { contents } from "./contents.js";
import { absorb, ownEntries, parsed, playerOf } from "./entries.js";
import { MAZES } from "./mazes.js";
import { fits, sync } from "./sync.js";

/** @import { Entry, Member, Result, Row, SavedGame } from "../lib/types.js" */
/** @typedef {{members: Member[], results: Result[], progress: Entry[]}} Household */

const FORMAT = "sorrybox backup";
const VERSION = 2;
/** Keys and tokens never travel, and progress travels in a form that merges. */
const NOT_REMEMBERED = /^sorrybox\.(tokens|owners-key|household|household-mazes|progress|player)($|[/@~])/;

/** FNV-1a, which only has to notice damage. Plain-HTTP pages have no `crypto.subtle`. @param {unknown} value */
function checksum(value) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) sum = Math.imul(sum ^ byte, 0x01000193);
  return sum >>> 0;
}

/** @param {Record<string, string>} texts */
const travelling = (texts) =>
  Object.fromEntries(Object.entries(texts).filter(([key]) => !NOT_REMEMBERED.test(key)));

/** In one order, wherever they were kept. @template {{id: string, topic?: string}} T @param {T[]} items */
const sorted = (items) => [...items].sort((a, b) => (`${a.topic}/${a.id}` < `${b.topic}/${b.id}` ? -1 : 1));

export async function backup() {
  const { tables, members, results, entries } = await contents();
  absorb(entries.filter(({ topic }) => topic !== MAZES));
  const players = [GUEST, HOUSE, ...members.map(({ id }) => id)];
  const progress = sorted(ownEntries().filter((entry) => players.includes(playerOf(entry))));
  const content = {
    tables: sorted(tables),
    remembered: travelling(everything()),
    household: { members, results: sorted(results), progress },
  };
  const file = { format: FORMAT, version: VERSION, checksum: checksum(content), ...content };
  return JSON.stringify(file, null, 1);
}

/** @param {File} file @returns {Promise<{tables: Row[], remembered: Record<string, string>, household: Household}>} */
async function read(file) {
  if (!(await file.slice(0, 100).text()).includes(FORMAT)) throw new Error(t("app.not_a_backup"));
  const { version, checksum: sum, tables, remembered, household } = parsed(await file.text()) ?? {};
  if (version > VERSION) throw new Error(t("app.newer_backup"));
  if (sum !== checksum({ tables, remembered, household })) throw new Error(t("app.damaged_backup"));
  return { tables, remembered, household: household ?? { members: [], results: [], progress: [] } };
}

/** A row as the service takes it; none if it is damaged. @param {Row} row @returns {SavedGame[]} */
function gameIn({ id, head, steps }) {
  const [parts, played] = [parsed(head), parsed(steps)];
  if (!parts || !Array.isArray(played) || !played.every(Array.isArray)) return [];
  const actions = played.map(([action]) => action).join("\n");
  return [{ id, head: JSON.stringify({ ...parts, keys: {} }), actions }];
}

/**
 * Adds a backup to what is here. Each part is safe to repeat, so one that broke off can be restored again.
 * Returns how many games it added or moved on, how many it could not read, and how many results were new.
 * @param {File} file
 */
export async function restore(file) {
  const { tables, remembered, household } = await read(file);
  const key = await ensureHousehold();
  const isLocal = (/** @type {Entry} */ entry) => [GUEST, HOUSE].includes(playerOf(entry));
  const games = tables.flatMap(gameIn);
  const counts = { restored: 0, held: 0, unreadable: tables.length - games.length, results: 0 };

  await callInTurn("restore_household", { key, members: household.members });
  for (const results of batches(household.results, 1000))
    counts.results += (await callInTurn("restore_household", { key, results })).results;
  const shared = household.progress.filter((entry) => fits(entry) && !isLocal(entry));
  for (const entries of batches(shared, 1000)) await callInTurn("restore_household", { key, entries });
  for (const some of batches(games, 100))
    for (const fate of (await callInTurn("restore_games", { key, games: some })).fates) counts[fate]++;

  absorb(household.progress.filter(isLocal));
  const isWhole = mergeBack(travelling(remembered));
  await Promise.all([sync(), myTables()]);
  announceChange();
  if (!isWhole) throw new Error(t("app.restored_partly"));
  return counts;
}
