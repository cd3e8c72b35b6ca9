/** The app's entry point: the same page, with the engine and the offline copy coming up behind it. */
import { join } from "../extensions.js";
import { language } from "../lib/catalogue.js";
import { canRun, startEngine } from "./engine.js";
import { isServedFromDevice, keepOffline } from "./offline.js";
import { change } from "./state.js";

/** @param {Event} event the browser's offer to install the app, which is kept for our own button */
function keepOffer(event) {
  event.preventDefault();
  const install = () => {
    change({ install: undefined });
    return /** @type {Event & {prompt: () => unknown}} */ (event).prompt();
  };
  change({ install });
}

/** Resolves once the start screen is drawn. Any other screen may be empty until the engine is up. */
function firstScreen() {
  const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
  const isStart = () => /^#?\/?$/.test(location.hash);
  return new Promise((resolve) => {
    const look = () => (!isStart() || screen.querySelector("a")) && resolve(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(screen, { childList: true, subtree: true });
    look();
  });
}

async function start() {
  if (!canRun()) change({ engine: "unsupported" });
  if (isServedFromDevice()) startEngine();
  addEventListener("beforeinstallprompt", keepOffer);
  join("start", () => import("./start.js").then(({ mount }) => mount));
  join("table", () => import("./table.js").then(({ mount }) => mount));
  const [{ showStatus }] = await Promise.all([import("./status.js"), import("../main.js")]);
  showStatus();
  document.querySelector("link[rel=manifest]")?.setAttribute("href", `manifest-${language}.webmanifest`);
  if (!canRun()) return;
  await firstScreen();
  // On a first visit the engine waits for the offline copy, and so is downloaded only once.
  await keepOffline();
  startEngine();
}

if (!("tooOld" in document.documentElement.dataset)) await start();
