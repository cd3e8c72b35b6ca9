/** Screens chosen by the address's hash, such as `#/replay/ID?step=4`. */

import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { t } from "./catalogue.js";
import { fill, h } from "./dom.js";
import { call, isOffline, patiently, reconnected, wasLost } from "./transport.js";

/**
 * @typedef {object} Visit
 * @property {string[]} path the hash's parts after the screen's name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborted when the screen is left
 */
/** @typedef {{show: (root: HTMLElement, visit: Visit) => void | Promise<void>}} Screen */

/**
 * Goes to another screen.
 * @param {string} path such as "/new/ubuild"
 * @param {{replace?: boolean}} how with `replace`, Back skips the screen that is being left
 */
export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? t("page.title", { screen: text }) : "Sorrybox";
}

/** @param {string} message */
function deadEnd(message) {
  return h(
    "div",
    { class: "card stack notice" },
    pawnPicture("blue", "waiting"),
    h("h1", {}, t("page.sorry")),
    h("p", {}, message),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: () => location.reload() }, t("page.try_again")),
      h("a", { class: "button primary", href: "#/" }, icon("home"), t("page.all_games")),
    ),
  );
}

/** A browser fails to load a script with a TypeError, and a style sheet with an event. @param {unknown} error */
const isUnloaded = (error) => error instanceof TypeError || !(error instanceof Error);

/** A browser remembers a file that it failed to load, so only a reload helps. @param {AbortSignal} signal */
async function reloadOnceBack(signal) {
  await patiently(() => call("ping", {}), signal);
  if (wasLost && !signal.aborted) location.reload();
}

/**
 * Shows the hash's screen now and whenever it changes. A screen that throws becomes a page with its message,
 * and comes back by itself if the server was only away.
 * @param {HTMLElement} outlet
 * @param {Record<string, () => Promise<Screen>>} screens by the hash's first part
 */
export function startRouter(outlet, screens) {
  let current = new AbortController();
  async function visit() {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const [address, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [name, ...path] = address.split("/");
    const root = h("div", { tabindex: -1 });
    try {
      if (!Object.hasOwn(screens, name)) throw new Error(t("page.no_such_page"));
      const screen = await screens[name]();
      if (signal.aborted) return;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      setTitle("");
      fill(outlet, root);
      scrollTo(0, 0);
      root.focus({ preventScroll: true });
      await screen.show(root, { path, query: new URLSearchParams(search), signal });
    } catch (error) {
      if (signal.aborted) return;
      current.abort();
      current = new AbortController();
      fill(outlet, deadEnd(isUnloaded(error) ? t("page.not_loaded") : /** @type {Error} */ (error).message));
      if (isOffline(error)) reconnected(current.signal).then(visit);
      else if (isUnloaded(error)) reloadOnceBack(current.signal);
    }
  }
  addEventListener("hashchange", visit);
  visit();
}
