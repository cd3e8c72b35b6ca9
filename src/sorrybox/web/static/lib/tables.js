/** The tables that this browser sits at, and their tokens. */
import { paragraph } from "./catalogue.js";
import { catchUp, household, sitAs } from "./household.js";
import { toast } from "./messages.js";
import { isApp } from "./platform.js";
import { go } from "./router.js";
import { collection, newId, stored } from "./storage.js";
import { call, isOffline, Refused } from "./transport.js";
import { upload } from "./upload.js";
import { download } from "./widgets.js";

/** @import { Created, GameWish, Summary } from "./types.js" */

/** This many tokens fit in one request. */
export const TOKENS_AT_ONCE = 2000;
const STEPS_AT_ONCE = 500;
const MOST_LISTED = 500;

/** Until a new table's id is known, its token is filed under this and a digest of what was asked for. */
const UNANSWERED = "new-";

/** By table id. */
const tokens = collection("tokens", 1, {
  isSound: (token) => typeof token === "string",
  split: Object.entries,
  makeDo: true,
});
/** The home key, until it has found the owner's tables. @type {string | undefined} */
let homeKey;

/** The last home key that `sorrybox` opened any tab with. It is void once the server has stopped. */
export const ownersKey = stored("owners-key", 1, "");

/** @param {string} id @returns {string | null} */
export const tokenOf = (id) => tokens.get(id) ?? null;

export const keepToken = tokens.set;
export const forgetToken = tokens.remove;

/** This browser's own tokens, without the household's. */
export function ownTokens() {
  const shared = household()?.token;
  return [...new Set(tokens.entries().map(([, token]) => token))].filter((token) => token !== shared);
}

/** @param {string} token */
export function forgetTokenEverywhere(token) {
  for (const [id, each] of tokens.entries()) if (each === token) forgetToken(id);
}

/** The household's tables that are not among our own. Any of ours that it lacks, it is handed. @param {Map<string, Summary>} own */
async function householdTables(own) {
  const { key, token } = household() ?? {};
  if (isApp || !key || !token) return [];
  const { tables } = await call("my_tables", { tokens: [token] });
  const oldest = tables.length < MOST_LISTED ? 0 : tables[tables.length - 1].updated;
  const lacking = [...own.values()].filter(
    ({ id, updated }) => updated > oldest && tables.every((each) => each.id !== id),
  );
  const handed = lacking.slice(0, TOKENS_AT_ONCE).map((table) => table.token);
  if (handed.length) call("hold_tables", { key, tokens: handed }).catch(catchUp);
  return tables.filter(({ id }) => !own.has(id));
}

/** Takes the key that `sorrybox` opened the page with out of the address bar. */
export function takeHomeKey() {
  if (!location.hash.startsWith("#home=")) return;
  homeKey = location.hash.slice("#home=".length);
  ownersKey.set(homeKey);
  history.replaceState(null, "", "#/");
}

/** This browser's tables and its household's, newest first. @returns {Promise<Summary[]>} */
export async function myTables() {
  // Every table in the app is this device's own, even if a killed browser never wrote its token down.
  if (isApp) homeKey = "device";
  catchUp();
  const held = ownTokens();
  /** @type {Map<string, Summary>} */
  const found = new Map();
  while (held.length || homeKey) {
    const request = { tokens: held.splice(0, TOKENS_AT_ONCE), home_key: homeKey };
    for (const table of (await call("my_tables", request)).tables) found.set(table.id, table);
    homeKey = undefined;
  }
  const shared = await householdTables(found);
  // While a seat is open, another of the family's devices comes as a new player, and not as the one who waits.
  for (const { id, token } of [...found.values(), ...shared.filter(({ status }) => status !== "waiting")])
    if (tokenOf(id) !== token) keepToken(id, token);
  const tables = [...found.values(), ...shared].sort((a, b) => b.updated - a.updated);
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
  const token = earlier ?? newId();
  keepToken(key, token);
  try {
    const answer = await make(token);
    keepToken(answer.id, answer.token ?? token);
    forgetToken(key);
    // The table's own screen tries again.
    await sitAs(answer.id, answer.token ?? token).catch(() => {});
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
  if (warnings.length) toast(paragraph(...warnings));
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
