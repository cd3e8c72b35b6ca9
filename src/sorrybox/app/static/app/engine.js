/** The page's end of the worker in which the service runs. */
import { change, state } from "./state.js";

/** The worker reports its reading of files; setting Python up afterwards is the rest. */
const READING_SHARE = 0.5;

/** @type {Worker | undefined} */
let worker;
/** @type {string[]} */
const early = [];
let hear = (/** @type {string} */ _) => {};

/** @param {string} failure */
function fail(failure) {
  worker?.terminate();
  change({ engine: "failed", failure });
}

/** Whether this browser has what the engine needs. Some have switched WebAssembly off. */
export const canRun = () => "Tag" in (globalThis.WebAssembly ?? {}) && "DecompressionStream" in globalThis;

export function startEngine() {
  if (state.engine !== "stopped") return;
  change({ engine: "starting" });
  worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "worker.js");
  worker.onmessage = ({ data }) => {
    if (typeof data === "string") hear(data);
    else if (data.failed) fail(data.failed);
    else if (data.ready) change({ engine: "ready" });
    else if (data.progress) change({ started: (READING_SHARE * data.progress.loaded) / data.progress.total });
  };
  for (const text of early.splice(0)) worker.postMessage(text);
}

/** @param {string} text waits, in order, if the engine has not been started */
export const tellEngine = (text) => (worker ? worker.postMessage(text) : early.push(text));

/** @param {(text: string) => void} listener */
export function hearEngine(listener) {
  hear = listener;
}
