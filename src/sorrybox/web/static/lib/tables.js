/** The tables that this browser sits at, and their tokens. */
import { api } from "./api.js";
import { go } from "./router.js";
import { stored } from "./storage.js";
import { download } from "./widgets.js";

/** @import { Step, Summary, View } from "./types.js" */

/** This many tokens fit in one request. */
const TOKENS_AT_ONCE = 2000;

const tokens = stored("tokens", 1, /** @type {Record<string, string>} */ ({}));
/** @type {string | undefined} */
let homeKey;

/** @param {string} id */
export const tablePath = (id) => `tables/${encodeURIComponent(id)}`;

/** @param {string} id @returns {string | null} */
export const tokenOf = (id) => (Object.hasOwn(tokens.get(), id) ? tokens.get()[id] : null);

/** @param {string} id @param {string} token */
export function keepToken(id, token) {
  tokens.set({ ...tokens.get(), [id]: token });
}

/** @param {string} id */
export function forgetToken(id) {
  const { [id]: _, ...others } = tokens.get();
  tokens.set(others);
}

/** Takes the key that `sorrybox` opened the page with out of the address bar. */
export function takeHomeKey() {
  if (!location.hash.startsWith("#home=")) return;
  homeKey = location.hash.slice("#home=".length);
  history.replaceState(null, "", "#/");
}

/** This browser's tables, newest first. @returns {Promise<Summary[]>} */
export async function myTables() {
  const held = [...new Set(Object.values(tokens.get()))];
  /** @type {Map<string, Summary>} */
  const found = new Map();
  while (held.length || homeKey) {
    const body = { tokens: held.splice(0, TOKENS_AT_ONCE), home_key: homeKey };
    for (const table of (await api("POST", "my-tables", { body })).tables) found.set(table.id, table);
    homeKey = undefined;
  }
  const tables = [...found.values()].sort((a, b) => b.updated - a.updated);
  tokens.set({ ...tokens.get(), ...Object.fromEntries(tables.map(({ id, token }) => [id, token])) });
  return tables;
}

/**
 * Creates a table and goes to it.
 * @param {object} body a new table, as in docs/http.md
 * @param {{replace?: boolean}} [how] as for `go`
 */
export async function startTable(body, how) {
  const { id, token } = await api("POST", "tables", { body });
  keepToken(id, token);
  go(`/table/${id}`, how);
}

/** Opens a record as a table: its replay if the game is over, else the game itself. @param {File} file */
export async function openRecord(file) {
  const body = { record: await file.text(), settings: { claw: "skill", speed: "normal" } };
  const { id, token } = await api("POST", "imports", { body });
  keepToken(id, token);
  const { status } = await api("GET", tablePath(id));
  go(`/${status === "over" ? "replay" : "table"}/${id}`);
}

/** @param {{id: string, game: string}} table */
export async function downloadRecord({ id, game }) {
  // The id is the table's invitation, so only its start goes into a name that may be passed around.
  download(`${game}-${id.slice(0, 4)}.toml`, await api("GET", `${tablePath(id)}/record`));
}

/**
 * A table's first position and every step since.
 * @param {string} id
 * @returns {Promise<{view: View, steps: Step[]}>}
 */
export async function fetchHistory(id) {
  const page = (/** @type {number} */ start) =>
    api("GET", `${tablePath(id)}/events?start=${start}&count=500`);
  let answer = await page(0);
  const history = { view: answer.view, steps: [...answer.events] };
  while (answer.events.length && history.steps.length < answer.steps) {
    answer = await page(history.steps.length);
    history.steps.push(...answer.events);
  }
  return history;
}
