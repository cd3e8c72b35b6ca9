/** This browser's progress as entries, which the household and a backup hold too. */
import { GUEST, topics } from "../lib/progress.js";
import { stored } from "../lib/storage.js";

/** @import { Entry } from "../lib/types.js" */

/** What a text from another device or a file holds; undefined if it is no JSON. @param {string | null | undefined} text */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Whose an entry is: a member's id, GUEST or HOUSE. @param {{topic: string}} entry */
export const playerOf = ({ topic }) => topic.split(".")[0];

/** @returns {Entry[]} */
export const ownEntries = () =>
  topics.entries().flatMap(([topic, entries]) =>
    Object.entries(entries).map(([id, [rank, value]]) => ({
      topic,
      id,
      rank,
      text: JSON.stringify(value),
    })),
  );

/** Keeps each entry that outranks ours, and says whether any did. @param {Entry[]} entries */
export function absorb(entries) {
  /** @type {Map<string, import("../lib/progress.js").Entries>} */
  const read = new Map();
  /** @type {Set<string>} */
  const changed = new Set();
  for (const { topic, id, rank, text } of entries) {
    const own = read.get(topic) ?? topics.get(topic) ?? {};
    read.set(topic, own);
    const value = rank > (own[id]?.[0] ?? -Infinity) ? parsed(text) : undefined;
    if (value === undefined) continue;
    own[id] = [rank, value];
    changed.add(topic);
  }
  for (const topic of changed) topics.set(topic, read.get(topic) ?? {});
  return changed.size > 0;
}

/** @param {(player: string) => boolean} isForgotten */
export function forgetPlayers(isForgotten) {
  for (const [topic] of topics.entries()) if (isForgotten(playerOf({ topic }))) topics.remove(topic);
}

/** The first release kept the guide for the browser as a whole. */
const releasedGuide = stored("guide", 1, /** @type {object | null} */ (null));

/** What was done here by someone who was no member. @returns {Entry[]} */
export function guestEntries() {
  const guide = releasedGuide.get();
  const released = guide ? [{ topic: `${GUEST}.guide`, id: "", rank: 0, text: JSON.stringify(guide) }] : [];
  return [...released, ...ownEntries().filter((entry) => playerOf(entry) === GUEST)];
}

/** Makes all of that a member's, so that the next visitor starts afresh. @param {string} member */
export function claimGuestEntries(member) {
  absorb(guestEntries().map((entry) => ({ ...entry, topic: entry.topic.replace(GUEST, member) })));
  forgetPlayers((player) => player === GUEST);
  releasedGuide.remove();
}
