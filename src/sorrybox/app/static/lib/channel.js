/** What carries the transport's text to the service and back. In the app, the service is in a worker. */

/** @type {Worker | undefined} */
let worker;

/**
 * Opens a channel. Text can be sent at once, and goes in order. Nothing is heard after `close`.
 * @param {(text: string) => void} heard
 * @param {(crowded: boolean) => void} lost called if the engine fails
 * @returns {{send: (text: string) => void, close: () => void}}
 */
export function openChannel(heard, lost) {
  worker ??= new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  const mine = worker;
  mine.onmessage = ({ data }) => {
    if (typeof data === "string") heard(data);
    else if (data.failed) {
      console.error(data.failed);
      mine.terminate();
      worker = undefined;
      lost(false);
    }
  };
  return {
    send: (text) => mine.postMessage(text),
    close() {
      mine.onmessage = null;
    },
  };
}
