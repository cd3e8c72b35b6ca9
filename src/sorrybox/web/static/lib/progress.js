/**
 * What belongs to a player: the guide, help, lessons done, stars and the place on the ladder.
 * Every entry has a rank, and of two copies the higher wins. So copies merge in any order, any number of times.
 */
import { say } from "./catalogue.js";
import { facePicker, memberNamed, members, seatedMembers } from "./household.js";
import { collection, stored } from "./storage.js";

/** @import { Table } from "./types.js" */
/** @typedef {Record<string, [rank: number, value: any]>} Entries by id */

/** Whoever plays on this browser without being a member of a household. */
export const GUEST = "guest";
/** The household as a whole. */
export const HOUSE = "house";

const tapped = stored("player", 1, "");

/** By `PLAYER.TOPIC`. Only household/ reads it from outside. */
export const topics = collection("progress", 1, {
  isSound: /** @returns {entries is Entries} */ (entries) =>
    entries instanceof Object && Object.values(entries).every(Array.isArray),
  makeDo: true,
});

/** One player's progress. A topic is a short lower-case word; an id is at most 64 characters. */
class Progress {
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {string} topic */
  #entries(topic) {
    return topics.get(`${this.#player}.${topic}`) ?? {};
  }

  /** @param {string} topic @param {string} id @param {number} rank @param {unknown} value */
  #put(topic, id, rank, value) {
    topics.set(`${this.#player}.${topic}`, { ...this.#entries(topic), [id]: [rank, value] });
  }

  /** The best so far at something, or 0. @param {string} topic @param {string} id @returns {number} */
  best(topic, id) {
    return this.#entries(topic)[id]?.[1] ?? 0;
  }

  /** Keeps a score if it beats the best so far, and says whether it did. @param {string} topic @param {string} id */
  raise(topic, id, score = 1) {
    const isBetter = score > this.best(topic, id);
    if (isBetter) this.#put(topic, id, score, score);
    return isBetter;
  }

  /** What was last chosen. @template T @param {string} topic @param {T} fallback @returns {T} */
  choice(topic, fallback) {
    // Before there were players, the browser as a whole kept the choice under the same name.
    const before = () => (this.#player === GUEST ? stored(topic, 1, fallback).get() : fallback);
    return this.#entries(topic)[""]?.[1] ?? before();
  }

  /** Keeps up to 1,000 characters of JSON, for which the last change wins. @param {string} topic @param {unknown} value */
  choose(topic, value) {
    this.#put(topic, "", Math.max(Date.now(), (this.#entries(topic)[""]?.[0] ?? 0) + 1), value);
  }
}

/** The member who was last tapped in a `playerSwitch`. */
const currentPlayer = () => members().find(({ id }) => id === tapped.get());

export const choosePlayer = tapped.set;

/** Away from a table: the progress of that member, or else the guest's. */
export const progress = () => new Progress(currentPlayer()?.id ?? GUEST);

/**
 * At a table: the progress of whoever has a seat, by default the one whose turn it is.
 * @param {Table} table
 * @param {number | null} [seat]
 */
export function progressAt({ id, seats, player }, seat = player) {
  if (seat === null || seats[seat].kind !== "human") return new Progress(GUEST);
  return new Progress(seatedMembers.get(id)?.[seat] ?? memberNamed(say(seats[seat].name))?.id ?? GUEST);
}

/** At set-up: the progress that `progressAt` will find for a seat of this name. @param {string} name */
export const progressOf = (name) => new Progress(memberNamed(name)?.id ?? GUEST);

/** What the whole household has chosen, such as its house rules; with none, what this browser has. */
export const house = () => new Progress(HOUSE);

/**
 * The faces to tap on a screen that shows `progress()`. It takes no room where there is no household.
 * @param {() => void} changed called when `progress()` has become another's, or has grown elsewhere
 */
export function playerSwitch(changed) {
  const faces = facePicker({
    chosen: () => currentPlayer()?.name ?? "",
    choose(name) {
      choosePlayer(memberNamed(name)?.id ?? "");
      changed();
    },
  });
  faces.addEventListener("household", () => changed());
  return faces;
}
