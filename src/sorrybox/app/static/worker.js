/**
 * The service, off the page's thread. Text in and out is the protocol's, and can be sent at once.
 * It also posts `{progress: {loaded, total}}` in bytes, then `{ready: true}`, or at any time `{failed}`.
 */
import { rowsForPython } from "./app/database.js";
import { loadEngine } from "./engine.js";

/** @param {unknown} error */
const fail = (error) => postMessage({ failed: String(error) });

async function openDoor() {
  const python = await loadEngine((progress) => postMessage({ progress }), fail);
  const send = (/** @type {string} */ text) => postMessage(text);
  const door = python.pyimport("sorrybox.app.door").Door(send, rowsForPython());
  postMessage({ ready: true });
  return door;
}

const door = openDoor();
door.catch(fail);
addEventListener("message", ({ data }) =>
  door.then(
    (open) => open.hear(data),
    () => {},
  ),
);
