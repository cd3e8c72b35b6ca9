/** Founding a household, joining one, changing its key, and leaving. */
import { forgetResults } from "../box/results.js";
import { announceChange, DEVICE_KEY, pairing } from "../lib/household.js";
import { isApp } from "../lib/platform.js";
import { GUEST, HOUSE } from "../lib/progress.js";
import { newId } from "../lib/storage.js";
import { forgetTokenEverywhere, myTables, ownTokens, TOKENS_AT_ONCE } from "../lib/tables.js";
import { call } from "../lib/transport.js";
import { batches, callInTurn } from "./batches.js";
import { forgetPlayers } from "./entries.js";
import { sharedMazes } from "./mazes.js";
import { clock, sync } from "./sync.js";

/** The half of a key that stays when it is replaced. @param {string} key */
const householdOf = (key) => key.slice(0, 32);

/** @param {string} key */
export const isOurs = (key) => householdOf(key) === householdOf(pairing.get()?.key ?? "");

/** The household's key, after founding one if this device has none. */
export async function ensureHousehold() {
  const kept = pairing.get()?.key;
  if (kept && !isApp) return kept;
  const key = isApp ? DEVICE_KEY : newId() + newId();
  await call("found_household", { key, ...clock() });
  await join(key);
  return key;
}

/** Pairs this device, and hands the household its games and mazes. @param {string} key */
export async function join(key) {
  const { token, members } = await call("household", { key, ...clock() });
  if (pairing.get() && !isOurs(key)) leave();
  pairing.set({ key, token, members });
  if (!isApp) {
    for (const tokens of batches(ownTokens(), TOKENS_AT_ONCE))
      await callInTurn("hold_tables", { key, tokens });
    await myTables();
  }
  await sync();
}

/** Shuts every other device out, until it scans the new code. */
export async function replaceKey() {
  const kept = pairing.get();
  if (kept) pairing.set({ ...kept, next: kept.next ?? householdOf(kept.key) + newId() });
  await sync();
  await myTables();
}

/** On the server's own machine, its home key can give a household a new key. @param {string} homeKey @param {string} household */
export async function recover(homeKey, household) {
  const key = household + newId();
  await call("replace_key", { key: homeKey, new_key: key });
  await join(key);
}

/** This device keeps its mazes, and the games that it began or joined itself. */
export function leave() {
  forgetTokenEverywhere(pairing.get()?.token ?? "");
  pairing.set(null);
  forgetResults();
  forgetPlayers((player) => player !== GUEST && player !== HOUSE);
  for (const [id] of sharedMazes.entries()) sharedMazes.remove(id);
  announceChange();
}

export async function erase() {
  await call("erase_household", { key: pairing.get()?.key ?? "" });
  leave();
}
