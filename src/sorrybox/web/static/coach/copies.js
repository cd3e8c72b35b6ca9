/** Playing on from a step of a game, in a copy. */
import { toastError } from "../lib/messages.js";
import { go } from "../lib/router.js";
import { stored } from "../lib/storage.js";
import { withNewToken } from "../lib/tables.js";
import { call } from "../lib/transport.js";

/** The copy, and the turn in it, that this tab's player last came to try again. */
export const retried = stored("retry", 1, { id: "", turn: 0 }, { thisTab: true });

/** @param {string} table @param {number} step @param {number} [turn] the one to be tried again */
export async function playOn(table, step, turn) {
  try {
    const { id } = await withNewToken({ table, step }, (token) => call("play_on", { table, step, token }));
    if (turn) retried.set({ id, turn });
    go(`/table/${id}`);
  } catch (error) {
    toastError(error);
  }
}
