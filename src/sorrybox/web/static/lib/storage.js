/**
 * What this browser remembers, as `{version, value}` under `sorrybox.NAME`. docs/browser.md lists the names.
 * Tabs share it, so nothing is cached, and each entry of a collection has a key of its own.
 */

const PREFIX = "sorrybox.";
const BEFORE_ID = "/";

let onRefusal = () => {};

/** Sets what is called whenever the browser refuses to store something. @param {() => void} listener */
export function whenRefused(listener) {
  onRefusal = listener;
}

/** @typedef {(name: string, isElsewhere: boolean) => void} Hearing is told of `NAME` or `NAME/ID` */

/** @type {Hearing} */
let onStored = () => {};

/** Sets what is called whenever something is stored or removed, in this tab or another. @param {Hearing} listener */
export function whenStored(listener) {
  onStored = listener;
}
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onStored(key.slice(PREFIX.length), true));

/** A name that no other tab or device will think of, nor anyone guess. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** One of the browser's stores of text, which may be full or forbidden. */
class Area {
  /** What the browser refused, for as long as the page lasts. @type {Map<string, string | null>} */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open */
  constructor(open) {
    this.#open = open;
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  #attempt(use) {
    try {
      return use(this.#open());
    } catch {
      return undefined;
    }
  }

  /** @param {string} start */
  keys(start) {
    const keys = new Set([...(this.#attempt(Object.keys) ?? []), ...this.#unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(start) && this.#unsaved.get(key) !== null);
  }

  /** @param {string} key */
  read(key) {
    const from = (/** @type {Storage} */ storage) => storage.getItem(key);
    return (this.#unsaved.has(key) ? this.#unsaved.get(key) : this.#attempt(from)) ?? null;
  }

  /**
   * Says whether the text will outlast the page.
   * @param {string} key
   * @param {string | null} text null removes
   * @param {boolean} makeDo whether a refused text is held until the page closes
   */
  write(key, text, makeDo = true) {
    const saved = this.#attempt((storage) => {
      if (text === null) storage.removeItem(key);
      else storage.setItem(key, text);
      return true;
    });
    if (saved) this.#unsaved.delete(key);
    else if (makeDo) this.#unsaved.set(key, text);
    if (!saved) onRefusal();
    onStored(key.slice(PREFIX.length), false);
    return saved === true;
  }
}

const ALL_TABS = new Area(() => localStorage);
const THIS_TAB = new Area(() => sessionStorage);

/** @param {string | null} text @returns {{version?: unknown, value?: any, at?: number}} */
function parse(text) {
  try {
    return JSON.parse(text ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string | null} text @param {number} version @param {(value: any) => boolean} isSound */
function readable(text, version, isSound) {
  const saved = parse(text);
  return saved.version === version && saved.value !== undefined && isSound(saved.value) ? saved : null;
}

/**
 * Where a version reads and writes: beside, and never over, a value that is newer or that it can't read.
 * @param {Area} area
 * @param {string} key
 * @param {number} version
 * @param {(value: any) => boolean} isSound
 */
function placeFor(area, key, version, isSound) {
  const text = area.read(key);
  return text === null || readable(text, version, isSound) ? key : besideKey(key, version);
}

/** @param {string} key @param {number} version */
const besideKey = (key, version) => key.replace(/^[^/]*/, `$&@${version}`);

/** @param {unknown} value */
const typeOf = (value) => Object.prototype.toString.call(value);

/**
 * A remembered value, for which the last change wins. If refused, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {number} version a value stored under another version reads as `fallback`
 * @param {T} fallback
 * @param {{isSound?: (value: any) => boolean, thisTab?: boolean}} [how] with `thisTab`, each tab has its own
 */
export function stored(name, version, fallback, how = {}) {
  const { isSound = (value) => fallback === null || typeOf(value) === typeOf(fallback), thisTab } = how;
  const area = thisTab ? THIS_TAB : ALL_TABS;
  const place = () => placeFor(area, PREFIX + name, version, isSound);
  return {
    /** @returns {T} */
    get: () => (readable(area.read(place()), version, isSound) ?? { value: structuredClone(fallback) }).value,
    /** Says whether the value was stored. @param {T} value */
    set: (value) => area.write(place(), JSON.stringify({ version, value })),
    remove: () => area.write(place(), null),
  };
}

/** Stores an entry unless it is there already; under a new id if another has its own. @param {string} key @param {string} text */
function adopt(key, text) {
  const content = (/** @type {string} */ each) => JSON.stringify(parse(each).value) ?? each;
  for (let copy = 1; ; copy++) {
    const place = copy === 1 ? key : `${key}~${copy}`;
    const there = ALL_TABS.read(place);
    if (there === null || content(there) === content(text)) return ALL_TABS.write(place, there ?? text);
  }
}

/**
 * Remembered entries by id. Tabs that change different entries can't overwrite each other, even at one instant.
 * @template T
 * @param {string} name
 * @param {number} version
 * @param {object} how
 * @param {(value: any) => value is T} how.isSound
 * @param {(whole: any) => [string, unknown][]} [how.split] the entries of a collection that was stored whole
 * @param {boolean} [how.makeDo] whether an entry that is refused lasts as long as the page
 */
export function collection(name, version, { isSound, split, makeDo = false }) {
  const start = PREFIX + name + BEFORE_ID;
  const place = (/** @type {string} */ id) => placeFor(ALL_TABS, start + id, version, isSound);
  const read = (/** @type {string} */ id) => readable(ALL_TABS.read(place(id)), version, isSound);
  /** The last whole value that was split, so that a full store isn't tried at every read. @type {string | null} */
  let tried = null;

  function splitWhole() {
    const text = ALL_TABS.read(PREFIX + name);
    const whole = text !== tried && readable(text, version, (value) => value instanceof Object);
    if (!whole || !split) return;
    const moved = split(whole.value).map(([id, value], index) =>
      adopt(start + id, JSON.stringify({ version, value, at: -index })),
    );
    tried = moved.every(Boolean) && ALL_TABS.write(PREFIX + name, null) ? null : text;
  }

  return {
    /** @param {string} id @returns {T | undefined} */
    get(id) {
      splitWhole();
      return read(id)?.value;
    },
    /** Whether anything is stored under an id, even what this version can't read. @param {string} id */
    has: (id) => [start + id, place(id)].some((key) => ALL_TABS.read(key) !== null),
    /** Ids and values, the last stored first. @returns {[string, T][]} */
    entries() {
      splitWhole();
      const starts = [start, besideKey(start, version)];
      const ids = new Set(starts.flatMap((each) => ALL_TABS.keys(each).map((key) => key.slice(each.length))));
      const found = [...ids].map((id) => ({ ...read(id), id })).filter(({ value }) => value !== undefined);
      return found.sort((a, b) => (b.at ?? 0) - (a.at ?? 0)).map(({ id, value }) => [id, value]);
    },
    /** Says whether the entry was stored. @param {string} id @param {T} value */
    set(id, value) {
      splitWhole();
      return ALL_TABS.write(place(id), JSON.stringify({ version, value, at: Date.now() }), makeDo);
    },
    /** Says whether the entry is gone for good. @param {string} id */
    remove(id) {
      splitWhole();
      return ALL_TABS.write(place(id), null, makeDo) && tried === null;
    },
  };
}

/** All that is remembered, of any version, for `mergeBack`. @returns {Record<string, string>} */
export function everything() {
  return Object.fromEntries(ALL_TABS.keys(PREFIX).map((key) => [key, ALL_TABS.read(key) ?? ""]));
}

/**
 * Adds what `everything` gave, here or on another device, and says whether all of it was stored.
 * Nothing is overwritten: a setting that this browser has stays, and entries that clash are both kept.
 * @param {Record<string, unknown>} saved
 */
export function mergeBack(saved) {
  const merged = Object.entries(saved).map(([key, text]) => {
    if (!key.startsWith(PREFIX) || typeof text !== "string") return false;
    if (key.includes(BEFORE_ID)) return adopt(key, text);
    const there = ALL_TABS.read(key);
    if (there === null) return ALL_TABS.write(key, text);
    return parse(there).version === parse(text).version || adopt(key, text);
  });
  return merged.every(Boolean);
}
