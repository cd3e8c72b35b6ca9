/** The page's one line to the service: calls, news of watched tables, pings and reconnection. */
import { refusalText } from "./catalogue.js";
import { openChannel } from "./channel.js";

/** @import { Calls, News, Refusal } from "./types.js" */

const PING_MS = 10_000;
const PONG_WITHIN_MS = 5000;
const OPEN_WITHIN_MS = 15_000;
const RETRY_MS = [300, 600, 1200, 2500];

/** A call that failed. Its `message` can be shown as it is. */
export class Refused extends Error {
  /** @param {Refusal} refusal @param {string[]} names the players', by seat */
  constructor(refusal, names = []) {
    super(refusalText(refusal, names));
    /** A code of docs/http.md, or "offline". */
    this.code = refusal.error;
    this.retryAfter = refusal.retry_after;
  }
}

/** Whether an error says only that the service can't be reached just now. @param {unknown} error */
export const isOffline = (error) => error instanceof Refused && error.code === "offline";

/** @typedef {{table: string, seat: number, picture: Calls["react"]["request"]["picture"]}} Reaction */
/**
 * @typedef {object} Listener
 * @property {(news: News) => void} [news]
 * @property {(reaction: Reaction) => void} [reaction]
 * @property {() => void} [lost]
 * @property {() => void} [back]
 */
/**
 * @typedef {object} Waiting
 * @property {string} text
 * @property {(answer: any) => void} answer
 * @property {(refusal: Refusal) => void} refuse
 * @property {boolean} [repeated] whether a channel has broken under it
 */

/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Map<number, Waiting>} */
const unanswered = new Map();
/** @type {ReturnType<typeof openChannel> | undefined} */
let channel;
let lastId = 0;
/** How many channels in a row have been lost since the service was last heard. */
let failures = 0;
/** The next ping, the deadline for its answer, or the next try to connect. */
let timer = 0;
/** Whether the line has broken since the page was loaded. */
export let wasLost = false;

/**
 * Asks the service. Throws a Refused, or the signal's reason once that is aborted.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {object} how
 * @param {AbortSignal} [how.signal] cancels the call
 * @param {string[]} [how.names] the players', for wording a refusal
 * @param {(answer: Calls[Name]["answer"]) => void} [how.first] gets the answer before any later news is told
 * @returns {Promise<Calls[Name]["answer"]>}
 */
export function call(name, request, { signal, names, first } = {}) {
  const id = ++lastId;
  const cancel = () => unanswered.delete(id) && channel?.send(JSON.stringify({ cancel: id }));
  const done = new AbortController();
  const answered = new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      cancel();
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort, { signal: done.signal });
    const text = JSON.stringify({ id, call: name, request });
    unanswered.set(id, {
      text,
      answer(answer) {
        resolve(answer);
        first?.(answer);
      },
      refuse: (refusal) => reject(new Refused(refusal, names)),
    });
    if (channel) channel.send(text);
    else connect();
  });
  return answered.finally(() => done.abort());
}

/**
 * Tells a listener the news of watched tables, and when the line is lost and back. A lost line ends every watch.
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export function listen(listener, signal) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** Resolves when a lost line is back, unless the signal is aborted first. @param {AbortSignal} signal */
export function reconnected(signal) {
  const waiting = new AbortController();
  signal.addEventListener("abort", () => waiting.abort(), { signal: waiting.signal });
  const back = new Promise(
    (resolve) => signal.aborted || listen({ back: () => resolve(null) }, waiting.signal),
  );
  return back.then(() => waiting.abort());
}

/**
 * Tries again whenever the line is back, for as long as a lost line is all that stands in the way.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 * @param {(error: Refused) => void} [waiting] is told of each failure
 * @returns {Promise<T>}
 */
export async function patiently(attempt, signal, waiting) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isOffline(error)) throw error;
      waiting?.(/** @type {Refused} */ (error));
      await reconnected(signal);
    }
  }
}

/** @param {number} ms @param {() => void} then */
function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

/** Every call is safe to repeat, so a new channel is sent whatever the last one left unanswered. */
function connect() {
  channel = openChannel(hear, lose);
  ping(OPEN_WITHIN_MS);
  for (const { text } of unanswered.values()) channel.send(text);
}

/** A phone that slept may hold a channel that looks open and is dead, so ask. */
function ping(within = PONG_WITHIN_MS) {
  channel?.send(JSON.stringify({ id: ++lastId, call: "ping", request: {} }));
  after(within, lose);
}

/** @param {string} text a list of notes */
function hear(text) {
  after(PING_MS, ping);
  if (failures) for (const listener of listeners) listener.back?.();
  failures = 0;
  for (const note of JSON.parse(text)) {
    if ("table" in note) for (const listener of listeners) listener.news?.(note);
    if ("reaction" in note) for (const listener of listeners) listener.reaction?.(note.reaction);
    const waiting = unanswered.get(note.id);
    unanswered.delete(note.id);
    if (note.refusal) waiting?.refuse(note.refusal);
    else waiting?.answer(note.answer);
  }
}

function lose(crowded = false) {
  channel?.close();
  channel = undefined;
  const key = crowded ? "refused.too_many_sockets" : "page.unreachable";
  // A call outlasts one break. After that, the player should hear of it.
  for (const [id, waiting] of unanswered) {
    if (failures || crowded || waiting.repeated) {
      unanswered.delete(id);
      waiting.refuse({ error: "offline", message: { key, facts: {} } });
    }
    waiting.repeated = true;
  }
  const wait = crowded ? PING_MS : RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];
  failures++;
  wasLost = true;
  // The spread keeps every page from returning to a restarted server in the same instant.
  after(wait * (1 + Math.random() / 2), () => (listeners.size || unanswered.size) && connect());
  for (const listener of listeners) listener.lost?.();
}

function check() {
  if (channel) ping();
  else if (listeners.size) connect();
}

addEventListener("online", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
