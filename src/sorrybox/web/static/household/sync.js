/** Bringing this device and its household up to date with each other. Either may be ahead, or have lost its copy. */
import { lastChoices } from "../box/game.js";
import { sendWaiting } from "../box/results.js";
import { announceChange, DEVICE_KEY, memberNamed, pairing } from "../lib/household.js";
import { toast } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { HOUSE } from "../lib/progress.js";
import { call, Refused } from "../lib/transport.js";
import { lastPlan } from "../setup/plan.js";
import { batches } from "./batches.js";
import { absorb, ownEntries, playerOf } from "./entries.js";
import { MAZES, mergeMazes } from "./mazes.js";

/** @import { Entry, Member } from "../lib/types.js" */

/** What the service last had, under which key and stamp. */
let heard = { key: "", stamp: "", entries: /** @type {Map<string, Entry>} */ (new Map()) };
let running = Promise.resolve();
/** @type {Promise<void> | undefined} */
let queued;

export const clock = () => ({ minutes_east: -new Date().getTimezoneOffset() });

/** @param {unknown} error */
const isForbidden = (error) => error instanceof Refused && error.code === "forbidden";

/** @param {Entry} entry */
const placeOf = ({ topic, id }) => `${topic}/${id}`;

/** What the service would refuse, and the rest of its batch with it, stays on this device. @param {Entry} entry */
export const fits = ({ topic, id, rank, text }) =>
  /^[^/]{1,80}$/.test(topic) &&
  id.length <= 80 &&
  Math.abs(rank) <= 2 ** 53 &&
  (text === null || text?.length <= 8000);

/** One at a time. All who ask meanwhile share the next. */
export function sync() {
  queued ??= running.then(() => {
    queued = undefined;
    return exchange();
  });
  running = queued.catch(() => {});
  return queued;
}

/** A new key is stored before it is sent, so that a lost answer locks nobody out. */
async function settleKey() {
  const { key, next } = pairing.get() ?? {};
  if (!key || !next) return;
  const replaced = await call("replace_key", { key, new_key: next }).then(
    () => true,
    (error) => (isForbidden(error) ? false : Promise.reject(error)),
  );
  const now = pairing.get();
  if (now?.next === next) pairing.set({ ...now, key: replaced ? next : key, next: undefined });
}

async function exchange() {
  await settleKey();
  const key = isApp ? DEVICE_KEY : pairing.get()?.key;
  if (!key) return;
  if (heard.key !== key) heard = { key, stamp: "never", entries: new Map() };
  const answer = await call("household", { key, stamp: heard.stamp, ...clock() }).catch((error) =>
    shutOut(key, error),
  );
  const before = pairing.get();
  if (!answer || (!isApp && before?.key !== key)) return;
  const { token, members, stamp, entries } = answer;
  if (entries) heard = { key, stamp, entries: new Map(entries.map((entry) => [placeOf(entry), entry])) };

  const theirs = [...heard.entries.values()];
  const isShared = (/** @type {Entry} */ entry) =>
    [HOUSE, ...members.map(({ id }) => id)].includes(playerOf(entry));
  const hasGrown = absorb(theirs.filter(isShared));
  const mazes = mergeMazes(theirs.filter(({ topic }) => topic === MAZES));
  const now = { key, token, members, next: before?.next };
  const hasChanged = JSON.stringify(now) !== JSON.stringify(before);
  if (hasChanged) {
    followNames(before?.members ?? [], members);
    pairing.set(now);
  }
  if (hasChanged || hasGrown) announceChange();
  // The real box's own screen tells of a result that is refused.
  if (await sendWaiting().catch(() => false)) announceChange();
  await share(key, [...ownEntries().filter(isShared), ...mazes]);
}

/** @param {string} key @param {Entry[]} ours */
async function share(key, ours) {
  const news = ours.filter(
    (entry) => fits(entry) && entry.rank > (heard.entries.get(placeOf(entry))?.rank ?? -Infinity),
  );
  for (const entries of batches(news, 1000)) {
    const { before, after } = await call("share", { key, entries });
    for (const entry of entries) heard.entries.set(placeOf(entry), entry);
    if (before === heard.stamp) heard.stamp = after;
  }
}

/** The app has no household yet; on a server, another device has replaced the key. @param {string} key @param {Error} error */
function shutOut(key, error) {
  if (!isForbidden(error)) throw error;
  const kept = pairing.get();
  if (kept?.key !== key || kept.next || kept.shutOut) return null;
  pairing.set(isApp ? null : { ...kept, shutOut: true });
  announceChange();
  if (!isApp) toast(error.message);
  return null;
}

/** A remembered seat is a member's by its name, so it follows when that changes. @param {Member[]} before @param {Member[]} after */
function followNames(before, after) {
  /** Says whether any name changed. @param {{seats: {name: string}[]}} plan */
  function follow({ seats }) {
    const was = JSON.stringify(seats);
    for (const seat of seats) {
      const id = memberNamed(seat.name, before)?.id;
      seat.name = after.find((member) => member.id === id)?.name ?? seat.name;
    }
    return JSON.stringify(seats) !== was;
  }
  const [plan, box] = [lastPlan.get(), lastChoices.get()];
  if (follow(plan)) lastPlan.set(plan);
  if (box && follow(box.plan)) lastChoices.set(box);
}
