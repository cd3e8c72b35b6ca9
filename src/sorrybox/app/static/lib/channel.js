/** What carries the transport's text to the service and back. In the app, the service is in a worker. */
import { hearEngine, tellEngine } from "../app/engine.js";
import { previewOf } from "../app/previews.js";
import { change, state, watch } from "../app/state.js";

/** The page makes these calls by itself, with nobody waiting for them. */
const UNASKED = ["my_tables", "unwatch", "chances", "household", "share", "sit_as", "series"];

/** The engine's unanswered calls by id. Of a `table`, the page has been given the preview. */
const pending = /** @type {Map<number, {call: string, table?: string}>} */ (new Map());
let deliver = (/** @type {string} */ _) => {};

/** @param {object[]} notes */
const answer = (...notes) => queueMicrotask(() => deliver(JSON.stringify(notes)));

function review() {
  const awaited = [...pending.values()].some(({ call, table }) => !table && !UNASKED.includes(call));
  if (awaited !== state.awaited) change({ awaited });
}

/** What can be answered while the engine loads. @param {{id: number, call: string, request: any}} note */
async function answerEarly({ id, call, request }) {
  let early;
  if (call === "watch") early = await previewOf(request.table);
  if (call === "defaults") early = await (await fetch("static/app/defaults.json")).json();
  if (!early || !pending.has(id)) return;
  if (call === "watch") pending.set(id, { call, table: request.table });
  else pending.delete(id);
  answer({ id, answer: early });
  review();
}

/** After a preview, the real table comes as news. @param {any} note */
function settle(note) {
  const table = pending.get(note.id)?.table;
  pending.delete(note.id);
  if (!table) return note;
  if (note.refusal) return { table, gone: note.refusal };
  const { events, ...changes } = note.answer;
  return { table, changes, events };
}

hearEngine((text) => {
  deliver(JSON.stringify(JSON.parse(text).map(settle)));
  review();
});

function refuseIfFailed() {
  if (!(state.engine === "failed" || state.engine === "unsupported") || !pending.size) return;
  const key = state.engine === "failed" ? "app.failed" : "app.unsupported";
  const refusal = { error: "offline", message: { key, facts: {} } };
  // The page says this already, so calls that nobody asked for needn't repeat it.
  for (const [id, { call }] of pending) if (!UNASKED.includes(call)) answer({ id, refusal });
  pending.clear();
}
watch(refuseIfFailed);

/** @param {string} text */
function send(text) {
  const note = JSON.parse(text);
  // This line can't die unnoticed, and the engine may be minutes away.
  if (note.call === "ping") return answer({ id: note.id, answer: null });
  if (note.call) pending.set(note.id, { call: note.call });
  else pending.delete(note.cancel);
  tellEngine(text);
  if (state.engine !== "ready") answerEarly(note).catch(() => {});
  refuseIfFailed();
  review();
}

/**
 * Opens the channel, which is never lost. Text can be sent at once, and goes in order.
 * @param {(text: string) => void} heard
 */
export function openChannel(heard) {
  deliver = heard;
  return { send, close() {} };
}
