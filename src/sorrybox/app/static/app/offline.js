/** The page's side of the service worker: the first download, and new versions. */
import { change, state, VERSION } from "./state.js";

const SCRIPT = new URL("../../service-worker.js", import.meta.url).href;
const RETRY_MS = 5000;

/** Missing on a plain-HTTP address, and in some private windows. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Another app, under a shorter path, may be serving this page. */
export const isServedFromDevice = () => workers?.controller?.scriptURL === SCRIPT;

/** @param {EventTarget} target @param {string} type @param {() => unknown} condition */
function until(target, type, condition) {
  return new Promise((resolve) => {
    target.addEventListener(type, () => condition() && resolve(null));
    if (condition()) resolve(null);
  });
}

/** Resolves once this device has the whole app, or can't have it. A download that breaks is tried again. */
export async function keepOffline() {
  if (!workers) return change({ offline: "impossible" });
  const found = await workers.getRegistration(SCRIPT).catch(() => undefined);
  if (found?.active?.scriptURL === SCRIPT) registration = found;
  else {
    change({ offline: "downloading" });
    while (!(await download(workers))) {
      if (state.offline !== "paused") return;
      await new Promise((resolve) => {
        setTimeout(resolve, RETRY_MS);
        addEventListener("online", resolve, { once: true });
      });
    }
    await until(workers, "controllerchange", isServedFromDevice);
  }
  change({ offline: "ready" });
  if (registration) awaitUpdates(registration);
}

/** One try. If it fails, `state` says why. @param {ServiceWorkerContainer} workers */
async function download(workers) {
  const reports = new BroadcastChannel(SCRIPT);
  let version = VERSION;
  reports.onmessage = ({ data }) => {
    version = data.version;
    change(data.news);
  };
  try {
    registration = await workers.register(SCRIPT);
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    if (worker) await until(worker, "statechange", () => /^(activated|redundant)$/.test(worker.state));
    if (worker?.state === "activated") {
      if (version !== VERSION) location.reload(); // A new version came out during the download.
      return true;
    }
    if (state.offline === "downloading") change({ offline: "paused" });
  } catch {
    // If the script can be reached, it is the browser that says no.
    const reached = await fetch(SCRIPT, { method: "HEAD", cache: "no-store" }).catch(() => null);
    change({ offline: reached && state.offline !== "paused" ? "impossible" : "paused" });
  } finally {
    reports.close();
  }
  return false;
}

/** @param {ServiceWorkerRegistration} registration */
function awaitUpdates(registration) {
  function look() {
    change({ update: registration.waiting !== null });
    registration.installing?.addEventListener("statechange", look);
  }
  registration.addEventListener("updatefound", look);
  look();
  // An installed app may stay open for weeks, and browsers look only when a page loads.
  const ask = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
}

/** Changes over to the new version. Resolves only if it can't, because the app is open elsewhere too. */
export function update() {
  if (!registration?.waiting) location.reload();
  const { port1, port2 } = new MessageChannel();
  workers?.addEventListener("controllerchange", () => location.reload());
  registration?.waiting?.postMessage("take over", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}
