/** This device's line to one table: its latest state, who we are there, and the socket that keeps it fresh. */
import { ApiError, api } from "../lib/api.js";
import { keepToken, myTables, tablePath, tokenOf } from "../lib/tables.js";

/** @import { Table } from "../lib/types.js" */

const PING_MS = 10_000;
const PONG_WITHIN_MS = 5000;
const REQUEST_WITHIN_MS = 15_000;
const RETRY_MS = [300, 600, 1200, 2500];
const TOO_MANY = 4429;

/** Close codes after which there is nothing to reconnect to. @type {Record<number, string>} */
const ENDINGS = { 4404: "This game was deleted.", 4410: "This game is damaged and can't be read." };

/** Fires "change" whenever the table, our seats or the connection change. */
export class Session extends EventTarget {
  online = true;
  /** Why the table is gone for good, if it is. */
  gone = "";
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** The next ping, the deadline for its answer, or the next try to connect. */
  #timer = 0;

  /** @param {string} id @param {AbortSignal} signal closes the session */
  static async open(id, signal) {
    // A rematch is open to the tokens of the game before, which the list of tables knows.
    if (!tokenOf(id)) await myTables();
    const token = tokenOf(id);
    const [table, me] = await Promise.all([
      api("GET", tablePath(id)),
      api("GET", `${tablePath(id)}/me`, { token }),
    ]);
    return new Session(table, me, token, signal);
  }

  /**
   * @param {Table} table
   * @param {{holder: number | null, host: boolean}} me
   * @param {string | null} token
   * @param {AbortSignal} signal
   */
  constructor(table, me, token, signal) {
    super();
    this.table = table;
    this.me = me;
    this.token = me.holder === null ? null : token;
    this.signal = signal;
    if (signal.aborted) return;
    signal.addEventListener("abort", () => this.#hangUp());
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), { signal });
    this.#connect();
  }

  /** Whether a seat belongs to this device, even while a bot stands in. @param {number | null} seat */
  owns(seat) {
    return seat !== null && this.me.holder !== null && this.table.seats[seat].holder === this.me.holder;
  }

  /** The seats that belong to this device. */
  get seats() {
    return [...this.table.seats.keys()].filter((seat) => this.owns(seat));
  }

  /** Whether this device plays a seat right now. @param {number | null} seat */
  plays(seat) {
    return seat !== null && this.owns(seat) && !this.table.seats[seat].bot;
  }

  /** Calls a listener now and after each change. @param {() => void} listener */
  watch(listener, signal = this.signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /**
   * Asks one of the table's routes. An answer that is the table is taken in.
   * @param {string} method
   * @param {string} route such as "/undo"
   * @param {object} [body]
   */
  async request(method, route, body) {
    const signal = AbortSignal.timeout(REQUEST_WITHIN_MS);
    try {
      const answer = await api(method, tablePath(this.table.id) + route, { body, token: this.token, signal });
      if (answer.revision !== undefined) this.#receive(answer, false);
      return answer;
    } catch (error) {
      if (error instanceof ApiError && ["offline", "stale"].includes(error.code)) this.#connect();
      throw error;
    }
  }

  /** Takes the first open seat. @param {string} name */
  async join(name) {
    const body = { name: name.trim() || undefined, same_device: this.token ? true : undefined };
    const { token } = await this.request("POST", "/join", body);
    this.token = token;
    keepToken(this.table.id, token);
    this.me = await this.request("GET", "/me");
    this.#connect();
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Table} table @param {boolean} live only the socket's order can be trusted for presence */
  #receive(table, live) {
    if (table.revision > this.table.revision || (live && table.revision === this.table.revision)) {
      this.table = table;
    }
    this.#changed();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket?.close();
  }

  /** @param {number} ms @param {() => void} then */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #connect() {
    if (this.signal.aborted || this.gone) return;
    this.#hangUp();
    const address = new URL(`api/${tablePath(this.table.id)}/live`, location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#after(REQUEST_WITHIN_MS, () => this.#lost());
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: this.token }));
    socket.onclose = ({ code }) => socket === this.#socket && this.#lost(code);
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#failures = 0;
      this.online = true;
      this.#after(PING_MS, () => this.#check());
      const message = JSON.parse(data);
      if (message.type !== "pong") this.#receive(message, true);
    };
  }

  /** A phone that slept may hold a socket that looks open and is dead, so ask. */
  #check() {
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ type: "ping" }));
      this.#after(PONG_WITHIN_MS, () => this.#lost());
    }
  }

  #lost(code = 0) {
    this.#hangUp();
    this.online = false;
    this.gone ||= ENDINGS[code] ?? "";
    const wait = code === TOO_MANY ? PING_MS : RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The spread keeps every page from returning to a restarted server in the same instant.
    this.#after(wait * (1 + Math.random() / 2), () => this.#connect());
    this.#changed();
  }
}
