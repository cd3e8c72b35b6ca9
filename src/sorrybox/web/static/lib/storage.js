/** What this browser remembers. Each value is stored as `{version, value}` under `sorrybox.NAME`. */

/**
 * A remembered value. Where the browser refuses storage, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {number} version a value stored under another version reads as `fallback`
 * @param {T} fallback
 */
export function stored(name, version, fallback) {
  const key = `sorrybox.${name}`;
  /** @type {T | undefined} */
  let unsaved;
  return {
    /** @returns {T} */
    get() {
      if (unsaved !== undefined) return unsaved;
      try {
        const saved = JSON.parse(localStorage.getItem(key) ?? "null");
        if (saved?.version === version && saved.value !== undefined) return saved.value;
      } catch {
        // Unreadable storage is the same as none.
      }
      return structuredClone(fallback);
    },
    /** @param {T} value */
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify({ version, value }));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
