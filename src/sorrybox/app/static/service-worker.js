/**
 * Keeps one whole version of the app on the device, and serves it from there.
 * The build moves this file beside index.html, and puts `BUILD` before it.
 *
 * Files are kept under their hashes, so a download that was cut off, or a new version, fetches only what is
 * missing. A new version waits until the old one's pages are closed, or the only one asks for it.
 */

/** @typedef {{path: string, hash: string, bytes: number, type: string}} Entry */

const worker = /** @type {ServiceWorkerGlobalScope & {BUILD: {version: string, files: Entry[]}}} */ (
  /** @type {unknown} */ (self)
);
const { version, files } = worker.BUILD;
const { scope } = worker.registration;
const CACHE = `sorrybox ${scope}`;
const PAGE = "index.html";
const AT_ONCE = 6;
const SILENCE_MS = 30_000;
const REPORT_MS = 100;

const reports = new BroadcastChannel(location.href);
/** @param {object} news for the page's `state` */
const report = (news) => reports.postMessage({ version, news });

/** @param {Entry} file */
const keyOf = ({ path, hash }) => new URL(`${path}?${hash}`, scope).href;

const byAddress = new Map(files.map((file) => [new URL(file.path, scope).href, file]));

/** @param {string} url */
function fileAt(url) {
  const address = url.replace(/[?#].*/, "");
  return byAddress.get(address === scope ? scope + PAGE : address);
}

/** The host has something else than this version's file. */
class WrongFile extends Error {}

/** @param {Entry} file @param {Blob} body */
async function isWhole(file, body) {
  // Some hosts add to the pages that they serve.
  if (file.path === PAGE) return (await body.text()).includes(version);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(file.hash);
}

/** @param {Entry} file @param {(bytes: number) => void} arrived */
async function download(file, arrived = () => {}) {
  // A line that goes quiet, as in a tunnel, may never report an error.
  const line = new AbortController();
  const giveUp = () => setTimeout(() => line.abort(), SILENCE_MS);
  let silence = giveUp();
  try {
    const response = await fetch(keyOf(file), { signal: line.signal, cache: "no-store" });
    if (response.status >= 500) throw new Error(`${file.path}: ${response.status}`);
    const chunks = [];
    for (const reader = response.body?.getReader(); reader; ) {
      const { value } = await reader.read();
      if (!value) break;
      clearTimeout(silence);
      silence = giveUp();
      chunks.push(value);
      arrived(value.length);
    }
    const body = new Blob(chunks);
    if (!(await isWhole(file, body))) throw new WrongFile(file.path);
    return new Response(body, { headers: { "Content-Type": file.type, "Content-Length": `${body.size}` } });
  } finally {
    clearTimeout(silence);
  }
}

async function install() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = files.filter((file) => !kept.has(keyOf(file)));
  const sizeOf = (/** @type {Entry[]} */ some) => some.reduce((sum, { bytes }) => sum + bytes, 0);
  const total = sizeOf(files);
  let have = total - sizeOf(missing);
  let reported = 0;

  /** @param {number} bytes */
  function arrived(bytes) {
    have += bytes;
    if (Date.now() - reported < REPORT_MS) return;
    reported = Date.now();
    report({ offline: "downloading", downloaded: Math.min(have / total, 1) });
  }
  async function fetchRest() {
    for (let file = missing.shift(); file; file = missing.shift())
      await cache.put(keyOf(file), await download(file, arrived));
  }
  // What is under way when one file fails is still worth keeping.
  for (const end of await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchRest)))
    if (end.status === "rejected") throw end.reason;
}

/** @param {Error} error */
function explain(error) {
  const isFull = error.name === "QuotaExceededError";
  const isRefused = error instanceof WrongFile || error.name === "SecurityError";
  report({ offline: isFull ? "no_room" : isRefused ? "impossible" : "paused" });
  throw error;
}

async function activate() {
  await worker.clients.claim();
  const cache = await caches.open(CACHE);
  const ours = new Set(files.map(keyOf));
  const others = (await cache.keys()).filter(({ url }) => !ours.has(url));
  // They may belong to a still newer version.
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(others.map((request) => cache.delete(request)));
}

/** A file that the browser has thrown away is fetched again. @param {Entry} file */
async function serve(file) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(file));
  if (kept) return kept;
  try {
    const response = await download(file);
    await cache.put(keyOf(file), response.clone()).catch(() => {});
    return response;
  } catch (error) {
    if (!(error instanceof WrongFile && file.path === PAGE)) throw error;
    // This version is gone from both the device and the host, so begin again with the host's.
    await worker.registration.unregister();
    return new Response("", { headers: { Refresh: "0", "Content-Type": file.type } });
  }
}

/** @param {MessagePort} asker is told if another page is open, which may be in the middle of a game */
async function takeOver(asker) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (windows.filter(({ url }) => fileAt(url)?.path === PAGE).length > 1) asker.postMessage("not alone");
  else await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install().catch(explain)));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  const file = fileAt(event.request.url);
  if (file && event.request.method === "GET") event.respondWith(serve(file));
});
