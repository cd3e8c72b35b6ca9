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
  else if (!(await download(workers))) return;
  change({ offline: "ready" });
  if (registration) awaitUpdates(registration);
}

/** Says whether the app was kept. If not, `state` says why. @param {ServiceWorkerContainer} workers */
async function download(workers) {
  let version = VERSION;
  const reports = new BroadcastChannel(SCRIPT);
  reports.onmessage = ({ data }) => {
    version = data.version;
    change(data.news);
  };
  const isHopeless = () => state.offline === "impossible" || state.offline === "no_room";
  change({ offline: "downloading" });
  while (!isHopeless() && !(await install(workers)) && !isHopeless()) {
    change({ offline: "paused" });
    await new Promise((resolve) => {
      setTimeout(resolve, RETRY_MS);
      addEventListener("online", resolve, { once: true });
    });
  }
  reports.close();
  if (isHopeless()) return false;
  if (version !== VERSION) location.reload(); // A new version came out during the download.
  await until(workers, "controllerchange", isServedFromDevice);
  return true;
}

/** One try, and whether it succeeded. @param {ServiceWorkerContainer} workers */
async function install(workers) {
  const register = () => workers.register(SCRIPT).catch(() => undefined);
  registration = await register();
  if (!registration) {
    const answer = await fetch(SCRIPT, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!answer || answer.status >= 500) return false;
    // The host is there, so another failure is the browser saying no.
    registration = await register();
    if (!registration) change({ offline: "impossible" });
  }
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (worker) await until(worker, "statechange", () => /^(activated|redundant)$/.test(worker.state));
  return worker?.state === "activated";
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
