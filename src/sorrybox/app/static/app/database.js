/** The app's IndexedDB, for the page and for the worker. docs/app.md gives the layout. */

/** Apps under different paths of one host each have their own. */
const NAME = `sorrybox ${new URL("../..", import.meta.url).pathname}`;

/** Entry n takes a database from version n to n + 1. Add to the end; never edit. */
const MIGRATIONS = [
  (/** @type {IDBDatabase} */ database) => {
    for (const name of ["heads", "steps", "previews"]) database.createObjectStore(name);
  },
  (/** @type {IDBDatabase} */ database) => database.createObjectStore("households"),
];

/** @typedef {{id: string, head: string | null, steps?: string | null}} Row a null head is no table */
/** @typedef {{key: string, was: string | null, text: string | null}} Page a household's, which a null text removes */
/** @typedef {"done" | "changed" | "outdated" | "full" | "refused"} Outcome */
/** @typedef {Record<"heads" | "steps" | "previews" | "households", IDBObjectStore>} Stores */

/** Tells every page and worker of the app how each write has ended. */
const tabs = new BroadcastChannel(NAME);

/** @param {(outcome: Outcome, ids: string[]) => void} listener hears of the writes made elsewhere */
export function onWrite(listener) {
  tabs.addEventListener("message", ({ data }) => listener(data.outcome, data.ids));
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open(NAME, MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(request.result);
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBTransactionMode} mode @param {IDBTransactionDurability} durability */
async function begin(mode, durability) {
  opening ??= open();
  try {
    return (await opening).transaction(["heads", "steps", "previews", "households"], mode, { durability });
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/**
 * Runs work in one transaction, and resolves once that is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T>} work may wait only for the stores
 * @param {IDBTransactionDurability} durability
 */
export async function transact(mode, work, durability = "strict") {
  // A phone may close the connection of an app in the background, so a failure earns a new one.
  const transaction = await begin(mode, durability).catch(() => begin(mode, durability));
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = [...transaction.objectStoreNames].map((name) => [name, transaction.objectStore(name)]);
  const working = work(Object.fromEntries(stores)).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([working, ended]))[0];
}

/** @param {Stores} stores @param {string} id @returns {Promise<Row>} */
async function rowIn({ heads, steps }, id) {
  const [head = null, played = null] = await Promise.all([result(heads.get(id)), result(steps.get(id))]);
  return { id, head, steps: played };
}

/** Every table, whole. @returns {Promise<Row[]>} */
export const allRows = () =>
  transact("readonly", async (stores) => {
    const ids = await result(stores.heads.getAllKeys());
    return Promise.all(ids.map((id) => rowIn(stores, String(id))));
  });

/** Texts by key. A key that ends in a slash stands for all that begin so. @param {Stores} stores @param {string[]} keys */
export async function pagesIn({ households }, keys) {
  const found = keys.map(async (key) => {
    const range = IDBKeyRange.bound(key, key.endsWith("/") ? `${key}\uffff` : key);
    const [names, texts] = await Promise.all([
      result(households.getAllKeys(range)),
      result(households.getAll(range)),
    ]);
    return names.map((name, index) => /** @type {[string, string]} */ ([name, texts[index]]));
  });
  return Object.fromEntries((await Promise.all(found)).flat());
}

/**
 * Writes all of the rows and pages, if each head and text still is what it `was`, or none. Steps that are left out stay.
 * @param {(Row & {was: string | null})[]} rows
 * @param {Page[]} pages
 * @returns {Promise<Outcome>}
 */
export async function swap(rows, pages = []) {
  /** @param {Stores} stores @returns {Promise<Outcome>} */
  async function write(stores) {
    const found = await Promise.all(rows.map(({ id }) => result(stores.heads.get(id))));
    if (rows.some(({ was }, index) => was !== (found[index] ?? null))) return "changed";
    const texts = await Promise.all(pages.map(({ key }) => result(stores.households.get(key))));
    if (pages.some(({ was }, index) => was !== (texts[index] ?? null))) return "outdated";
    for (const { key, text } of pages) {
      if (text === null) stores.households.delete(key);
      else stores.households.put(text, key);
    }
    for (const { id, head, steps } of rows) {
      if (head === null) for (const store of Object.values(stores)) store.delete(id);
      else stores.heads.put(head, id);
      if (steps) stores.steps.put(steps, id);
    }
    return "done";
  }
  const outcome = await transact("readwrite", write).catch((error) =>
    error?.name === "QuotaExceededError" ? "full" : "refused",
  );
  tabs.postMessage({ outcome, ids: rows.map(({ id }) => id) });
  return outcome;
}

/** The `Rows` of app/store.py. */
export function rowsForPython() {
  /** @type {Set<string>} */
  const changed = new Set();
  let wake = () => {};
  onWrite((outcome, ids) => {
    if (outcome === "done") for (const id of ids) changed.add(id);
    wake();
  });
  /** @param {(stores: Stores) => Promise<unknown>} work */
  const asText = (work) =>
    transact("readonly", work).then(JSON.stringify, () => {
      tabs.postMessage({ outcome: "refused", ids: [] });
      return "";
    });
  return {
    /** @param {string} id */
    read: (id) => asText((stores) => rowIn(stores, id)),
    heads: () =>
      asText(async ({ heads }) => {
        const [ids, texts] = await Promise.all([result(heads.getAllKeys()), result(heads.getAll())]);
        return ids.map((id, index) => ({ id, head: texts[index] }));
      }),
    /** @param {string} keys */
    pages: (keys) => asText((stores) => pagesIn(stores, JSON.parse(keys))),
    /** @param {string} rows @param {string} pages */
    swap: (rows, pages) => swap(JSON.parse(rows), JSON.parse(pages)),
    async changed() {
      while (!changed.size) await new Promise((resolve) => (wake = () => resolve(null)));
      const [id] = changed;
      changed.delete(id);
      return id;
    },
  };
}
