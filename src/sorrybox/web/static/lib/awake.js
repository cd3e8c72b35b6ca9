/** Keeping the screen on while nobody touches it. */

/**
 * Does nothing where the browser can't, as on plain HTTP, or won't, as on a low battery.
 * @param {AbortSignal} signal lets the screen sleep again
 */
export function stayAwake(signal) {
  async function hold() {
    if (document.hidden) return;
    // eslint-disable-next-line no-restricted-properties -- where it is missing, the screen sleeps as usual
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // A hidden page loses its lock.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
