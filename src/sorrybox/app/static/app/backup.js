/** Everything that the app keeps, as one file. It needs no engine. docs/app.md gives the format. */
import { t } from "../lib/catalogue.js";
import { everything, mergeBack } from "../lib/storage.js";
import { allRows, swap } from "./database.js";

/** @import { Row } from "./database.js" */

const FORMAT = "sorrybox backup";
const VERSION = 1;

/** FNV-1a, which only has to notice damage. Plain-HTTP pages have no `crypto.subtle`. @param {unknown} value */
function checksum(value) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) sum = Math.imul(sum ^ byte, 0x01000193);
  return sum >>> 0;
}

export async function backup() {
  const content = { tables: await allRows(), remembered: everything() };
  return JSON.stringify(
    { format: FORMAT, version: VERSION, checksum: checksum(content), ...content },
    null,
    1,
  );
}

/** @param {File} file @returns {Promise<{tables: Row[], remembered: Record<string, string>}>} */
async function read(file) {
  if (!(await file.slice(0, 100).text()).includes(FORMAT)) throw new Error(t("app.not_a_backup"));
  const { version, checksum: sum, tables, remembered } = parsed(await file.text()) ?? {};
  if (version > VERSION) throw new Error(t("app.newer_backup"));
  if (sum !== checksum({ tables, remembered })) throw new Error(t("app.damaged_backup"));
  return { tables, remembered };
}

/** @param {string | null | undefined} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** A row's game, unless it is damaged. @param {Row} row @returns {{head: any, steps: any[][]} | null} */
function gameIn(row) {
  const [head, steps] = [parsed(row.head), parsed(row.steps)];
  return head?.progress && Array.isArray(steps) && steps.every(Array.isArray) ? { head, steps } : null;
}

/** @param {string} id */
const nextId = (id) =>
  ((BigInt(`0x${id}`) + 1n) % 16n ** BigInt(id.length)).toString(16).padStart(id.length, "0");

/**
 * The row to write for a saved table, if the device doesn't hold all of its play already.
 * A game that went on differently here and there is kept twice, under the next id.
 * @param {Row} saved
 * @param {Map<string, Row>} held
 * @returns {Row | null}
 */
function merged(saved, held) {
  const own = held.get(saved.id);
  if (!own) return saved;
  if (own.head === saved.head && own.steps === saved.steps) return null;
  const [here, there] = [gameIn(own), gameIn(saved)];
  if (!there) return null;
  const agree =
    here &&
    JSON.stringify(here.head.setup) === JSON.stringify(there.head.setup) &&
    here.steps.every(([action], index) => index >= there.steps.length || action === there.steps[index][0]);
  if (!agree) return merged({ ...saved, id: nextId(saved.id) }, held);
  if (there.steps.length <= here.steps.length) return null;

  // To an open table, this must look like one more change.
  const above = (/** @type {string} */ key) =>
    Math.max(here.head.progress[key], there.head.progress[key]) + 1;
  const progress = { ...there.head.progress, version: above("version"), revision: above("revision") };
  const head = { ...there.head, progress, keys: { ...there.head.keys, ...here.head.keys } };
  const steps = there.steps.map(([action], index) => here.steps[index] ?? [action, progress.version]);
  return { id: saved.id, head: JSON.stringify(head), steps: JSON.stringify(steps) };
}

/** Adds a backup to what is here. Returns how many games it added or moved on. @param {File} file */
export async function restore(file) {
  const { tables, remembered } = await read(file);
  for (;;) {
    const before = new Map((await allRows()).map((row) => [row.id, row]));
    const held = new Map(before);
    for (const saved of tables) {
      const row = merged(saved, held);
      if (row) held.set(row.id, row);
    }
    const rows = [...held.values()].filter((row) => row !== before.get(row.id));
    const outcome = await swap(rows.map((row) => ({ ...row, was: before.get(row.id)?.head ?? null })));
    if (outcome === "changed") continue;
    if (outcome !== "done")
      throw new Error(outcome === "full" ? t("app.not_saved_full") : t("app.not_saved"));
    if (!mergeBack(remembered)) throw new Error(t("app.restored_partly"));
    return rows.length;
  }
}
