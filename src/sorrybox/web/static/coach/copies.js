/** Playing on from a step of a game, in a copy. */
import { toastError } from "../lib/messages.js";
import { go } from "../lib/router.js";
import { withNewToken } from "../lib/tables.js";
import { call } from "../lib/transport.js";

/** By a copy's id, the turn that its player came to try again. @type {Map<string, number>} */
export const retries = new Map();

/** @param {string} table @param {number} step @param {number} [turn] the one to be tried again */
export async function playOn(table, step, turn) {
  try {
    const { id } = await withNewToken({ table, step }, (token) => call("play_on", { table, step, token }));
    if (turn) retries.set(id, turn);
    go(`/table/${id}`);
  } catch (error) {
    toastError(error);
  }
}
