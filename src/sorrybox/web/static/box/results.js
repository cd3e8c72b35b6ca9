/** Real-box results on their way to the household's scores. They wait here while the server is away. */
import { namesOf } from "../lib/catalogue.js";
import { members, scoreBoxGame, undoBoxGame } from "../lib/household.js";
import { toastError } from "../lib/messages.js";
import { collection } from "../lib/storage.js";
import { patiently } from "../lib/transport.js";
import { seatsOf } from "./game.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { BoxGame } from "./game.js" */

/** @typedef {{game: GameName, names: string[], winner: number, undone: boolean}} Result */

const unsent = collection("box-results", 1, {
  /** @returns {value is Result} */
  isSound: (value) => Array.isArray(value?.names),
  makeDo: true,
});

/** Sending twice does no harm. @param {string} id @param {Result} result */
async function send(id, { undone, ...result }) {
  if (undone) await undoBoxGame(id);
  else await scoreBoxGame({ id, ...result });
  if (unsent.get(id)?.undone === undone) unsent.remove(id);
}

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** Settles once all that waits has been tried. One at a time, so that no undo overtakes its result. @param {AbortSignal} signal */
export function sendResults(signal) {
  async function sendAll() {
    for (const [id, result] of members().length ? unsent.entries().reverse() : []) await send(id, result);
  }
  const inTurn = () => (sending = sending.then(sendAll, sendAll));
  return patiently(inTurn, signal).catch(toastError);
}

/** @param {BoxGame} game @param {boolean} undone */
export function keepResult(game, undone) {
  if (game.winner === null || !members().length) return;
  unsent.set(game.id, {
    game: game.game,
    names: namesOf({ seats: seatsOf(game) }),
    winner: game.winner,
    undone,
  });
}

/** @param {BoxGame} game */
export const isUnsent = ({ id }) => unsent.get(id) !== undefined;
