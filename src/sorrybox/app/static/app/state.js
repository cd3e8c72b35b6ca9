/** How the app itself is doing, for whatever shows that. */

/** The build that this page came from. */
export const VERSION = document.documentElement.dataset.app;

export const state = {
  /** The copy on this device. @type {"unknown" | "downloading" | "paused" | "ready" | "impossible" | "no_room"} */
  offline: "unknown",
  /** The share of that copy's bytes that has arrived. */
  downloaded: 0,
  /** @type {"stopped" | "starting" | "ready" | "failed" | "unsupported"} */
  engine: "stopped",
  /** The share of the engine's start that is done. */
  started: 0,
  /** What the browser said when the engine failed. */
  failure: "",
  /** Whether the player has asked for something that needs the engine. */
  awaited: false,
  /** How the last write ended. @type {"done" | "full" | "refused"} */
  storage: "done",
  /** Whether the browser has promised not to clear the app's storage. Unknown until it is asked. */
  persistent: /** @type {boolean | undefined} */ (undefined),
  /** Whether a new version has arrived whole. */
  update: false,
  /** Opens the browser's own offer to install the app, where it has one. */
  install: /** @type {(() => unknown) | undefined} */ (undefined),
};

const changes = new EventTarget();

/** @param {Partial<typeof state>} news */
export function change(news) {
  Object.assign(state, news);
  changes.dispatchEvent(new Event("change"));
}

/** Calls a listener now and after each change. @param {() => void} listener @param {AbortSignal} [signal] */
export function watch(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}
