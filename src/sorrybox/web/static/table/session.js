/** This device at one table: the table's latest state, who we are there, and calls in our name. */
import { namesOf, t } from "../lib/catalogue.js";
import { progress, progressAt } from "../lib/progress.js";
import { newId } from "../lib/storage.js";
import { keepToken, myTables, tokenOf } from "../lib/tables.js";
import { call, isOffline, listen, Refused } from "../lib/transport.js";
import { stepInWords } from "./told.js";

/** @import { Calls, News, SeatCall, Table } from "../lib/types.js" */
/** @import { Command } from "./controls.js" */
/** @typedef {{headline: string, words: string | Node, command: Command}} Saying */
/**
 * What an exercise has in place of a table's name, tools and end screen.
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} back the address of the screen that lists it
 * @property {(table: Table) => string | undefined} [tip] what to say in place of the usual instruction
 * @property {() => Saying} ended asked whenever the stage has shown an attempt to its end
 */

/** As many as the service sends. A stage that is further behind than this jumps ahead. */
const EVENTS_KEPT = 24;
const CROWDED_RETRY_MS = 10_000;

/** Fires "change" whenever the table, our seats or the connection change. */
export class Session extends EventTarget {
  online = false;
  /** Why the table is gone for good, if it is. */
  gone = "";
  /** Set before `open` returns. */
  table = /** @type {Table} */ ({});
  /** Only an exercise has one. @type {Frame | null} */
  frame = null;
  /** Whether the way is shown to whoever plays, as it is in a lesson. */
  guided = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal closes the session
   * @param {{aside?: boolean}} how a screen that can't play is only a watcher until the game is over
   */
  static async open(id, signal, { aside = false } = {}) {
    // A rematch is open to the tokens of the game before, which the list of tables knows.
    if (!tokenOf(id)) await myTables();
    signal.throwIfAborted();
    const session = new Session(id, signal, aside);
    await session.fetchTable();
    return session;
  }

  /** @param {string} id @param {AbortSignal} signal @param {boolean} aside */
  constructor(id, signal, aside) {
    super();
    this.id = id;
    this.aside = aside;
    this.token = aside ? null : tokenOf(id);
    this.signal = signal;
    // A table that never opened shows an error, and must not count this device as present later.
    const back = () => this.table.id && this.#resume();
    listen({ news: (news) => this.#hear(news), lost: () => this.#lost(), back }, signal);
    // If this can't be sent, the line is lost and the watch with it.
    signal.addEventListener("abort", () => call("unwatch", { table: id }).catch(() => {}));
  }

  get me() {
    return this.table.me;
  }

  /** The seats that belong to this device. */
  get seats() {
    return this.me.seats;
  }

  /** The one of them that is to play, or else the first; -1 for a watcher. */
  get seat() {
    return this.seats.find((seat) => seat === this.table.player) ?? this.seats[0] ?? -1;
  }

  /** The progress of whoever has a seat at this device, or of whoever watches. */
  progress(seat = this.seat) {
    return seat < 0 ? progress() : progressAt(this.table, seat);
  }

  /** Whether this device once had a seat here, and has none now. */
  get unseated() {
    return this.me.holder !== null && !this.me.member;
  }

  /** The players' names, by seat. */
  get names() {
    return namesOf(this.table);
  }

  /** The last thing that happened, in words. A turn's end is no news. */
  get lastTold() {
    const step = this.table.events.findLast(({ details }) => details.kind !== "end");
    return step && stepInWords(step, this.names);
  }

  /** Whether a seat belongs to this device, even while a bot stands in. @param {number | null} seat */
  owns(seat) {
    return seat !== null && this.seats.includes(seat);
  }

  /** Whether this device plays a seat right now. @param {number | null} seat */
  plays(seat) {
    return seat !== null && this.owns(seat) && !this.table.seats[seat].bot;
  }

  /** Whether the service would accept a call about a seat. @param {SeatCall} name @param {number} seat */
  may(name, seat) {
    return this.me.may[seat].includes(name);
  }

  /** Calls a listener now and after each change. @param {() => void} listener */
  watch(listener, signal = this.signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /**
   * A call about this table, with our token. What it changes is in `table` by the time that it answers.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Omit<Calls[Name]["request"], "table" | "token">} request
   * @param {{signal?: AbortSignal}} how
   */
  call(name, request, { signal } = {}) {
    const whole = /** @type {Calls[Name]["request"]} */ ({ ...request, table: this.id, token: this.token });
    return call(name, whole, { signal, names: this.names });
  }

  /** Takes the first open seat. @param {string} name */
  async join(name) {
    this.token = tokenOf(this.id) ?? newId();
    keepToken(this.id, this.token);
    await this.call("join", { name: name.trim(), seated: this.seats.length });
    await this.#resume();
  }

  #changed() {
    // Another tab may have sat down meanwhile.
    if (!this.token && this.online && !(this.aside && this.table.winner === null)) {
      this.token = tokenOf(this.id);
      if (this.token) this.#resume();
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Gets the table afresh, at first and whenever the line is back. @returns {Promise<unknown>} */
  fetchTable() {
    const first = (/** @type {Table} */ table) => {
      this.table = table;
      this.online = true;
      this.#changed();
    };
    return call("watch", { table: this.id, token: this.token }, { signal: this.signal, first });
  }

  async #resume() {
    try {
      await this.fetchTable();
    } catch (error) {
      if (!(error instanceof Refused) || isOffline(error)) return;
      if (error.code === "not_found") this.gone = t("page.deleted");
      else if (error.code === "damaged") this.gone = error.message;
      else setTimeout(() => this.online || this.#resume(), CROWDED_RETRY_MS);
      this.#lost();
    }
  }

  #lost() {
    this.online = false;
    this.#changed();
  }

  /** @param {News} news */
  #hear(news) {
    if (news.table !== this.id || !this.online) return;
    if ("gone" in news) this.gone = t("page.deleted");
    else {
      const table = { ...this.table, ...news.changes };
      // An undo takes steps away, and new ones may take their places.
      const end = Math.min(table.steps, news.events[0]?.index ?? Infinity);
      const held = this.table.events.filter(({ index }) => index < end);
      table.events = [...held, ...news.events].slice(-EVENTS_KEPT);
      table.view = news.events.at(-1)?.view ?? table.view;
      this.table = table;
    }
    this.#changed();
  }
}
