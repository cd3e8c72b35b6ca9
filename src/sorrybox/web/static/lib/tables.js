/** The tables that this browser sits at, and their tokens. */
import { t } from "./catalogue.js";
import { toast } from "./messages.js";
import { isApp } from "./platform.js";
import { go } from "./router.js";
import { collection, newId } from "./storage.js";
import { call, isOffline, Refused } from "./transport.js";
import { upload } from "./upload.js";
import { download } from "./widgets.js";

/** @import { Created, GameWish, Summary } from "./types.js" */

/** This many tokens fit in one request. */
export const TOKENS_AT_ONCE = 2000;
const STEPS_AT_ONCE = 500;

/** Until a new table's id is known, its token is filed under this and a digest of what was asked for. */
const UNANSWERED = "new-";

/** By table id. */
const tokens = collection("tokens", 1, {
  isSound: (token) => typeof token === "string",
  split: Object.entries,
  makeDo: true,
});
/** @type {string | undefined} */
let homeKey;

export const newToken = newId;

/** @param {string} id @returns {string | null} */
export const tokenOf = (id) => tokens.get(id) ?? null;

export const keepToken = tokens.set;
export const forgetToken = tokens.remove;

/** Takes the key that `sorrybox` opened the page with out of the address bar. */
export function takeHomeKey() {
  if (!location.hash.startsWith("#home=")) return;
  homeKey = location.hash.slice("#home=".length);
  history.replaceState(null, "", "#/");
}

/** This browser's tables, newest first. @returns {Promise<Summary[]>} */
export async function myTables() {
  // Every table in the app is this device's own, even if a killed browser never wrote its token down.
  if (isApp) homeKey = "device";
  const held = [...new Set(tokens.entries().map(([, token]) => token))];
  /** @type {Map<string, Summary>} */
  const found = new Map();
  while (held.length || homeKey) {
    const request = { tokens: held.splice(0, TOKENS_AT_ONCE), home_key: homeKey };
    for (const table of (await call("my_tables", request)).tables) found.set(table.id, table);
    homeKey = undefined;
  }
  const tables = [...found.values()].sort((a, b) => b.updated - a.updated);
  for (const { id, token } of tables) if (tokenOf(id) !== token) keepToken(id, token);
  // Once a table is listed, asking for the same again means another.
  const listed = new Set(tables.map(({ token }) => token));
  for (const [key, token] of tokens.entries())
    if (key.startsWith(UNANSWERED) && listed.has(token)) forgetToken(key);
  return tables;
}

/** Tells requests apart, and hides nothing. @param {unknown} request */
const digest = (request) =>
  [...JSON.stringify(request)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);

/**
 * Makes a table with a new token. That is stored first, so if the answer is lost the table is still listed,
 * and asking again, in any tab, leads to the same one. An answer that is an older table brings its own token.
 * @template {Created & {token?: string}} Answer
 * @param {unknown} wish
 * @param {(token: string) => Promise<Answer>} make
 */
export async function withNewToken(wish, make) {
  const key = UNANSWERED + digest(wish);
  const earlier = tokenOf(key);
  const token = earlier ?? newToken();
  keepToken(key, token);
  try {
    const answer = await make(token);
    keepToken(answer.id, answer.token ?? token);
    forgetToken(key);
    return answer;
  } catch (error) {
    if (error instanceof Refused && !isOffline(error) && !earlier) forgetToken(key);
    throw error;
  }
}

/**
 * Creates a table and goes to it.
 * @param {GameWish} wish
 * @param {{replace?: boolean}} [how] as for `go`
 */
export async function startTable(wish, how) {
  const { id } = await withNewToken(wish, (token) => call("create", { ...wish, token }));
  go(`/table/${id}`, how);
}

/** Opens a record as a table: its replay if the game is over, else the game itself. @param {File} record */
export async function openRecord(record) {
  const file = await upload(record);
  const { id, status, warnings } = await withNewToken(file, (token) =>
    call("import_record", { token, file, settings: { claw: "skill", speed: "normal" } }),
  );
  go(`/${status === "over" ? "replay" : "table"}/${id}`);
  if (warnings.length) toast(t("paragraph", { sentences: warnings }));
}

/** @param {{id: string, game: string}} table */
export async function downloadRecord({ id, game }) {
  // The id is the table's invitation, so only its start goes into a name that may be passed around.
  download(`${game}-${id.slice(0, 4)}.toml`, (await call("record", { table: id })).text);
}

/** A table's first position and every step since. @param {string} table */
export async function fetchHistory(table) {
  const stretch = (/** @type {number} */ start) => call("history", { table, start, count: STEPS_AT_ONCE });
  let answer = await stretch(0);
  const history = { view: answer.view, steps: [...answer.events] };
  while (answer.events.length && history.steps.length < answer.steps) {
    answer = await stretch(history.steps.length);
    history.steps.push(...answer.events);
  }
  return history;
}
