/** Real-box results on their way to the household's scores. They wait here while the server is away. */
import { namesOf, t } from "../lib/catalogue.js";
import { household, memberNamed, members } from "../lib/household.js";
import { toastError } from "../lib/messages.js";
import { collection } from "../lib/storage.js";
import { call, patiently } from "../lib/transport.js";
import { seatsOf } from "./game.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { BoxGame } from "./game.js" */

/** @typedef {{game: GameName, names: string[], winner: number, evened?: boolean, undone: boolean}} Result */

const unsent = collection("box-results", 1, {
  /** @returns {value is Result} */
  isSound: (value) => Array.isArray(value?.names),
  makeDo: true,
});

/** Sending twice does no harm. @param {string} key @param {string} id @param {Result} result */
async function send(key, id, { undone, ...result }) {
  if (undone) await call("undo_box_game", { key, id });
  else await call("score_box_game", { key, id, ...result });
  if (unsent.get(id)?.undone === undone) unsent.remove(id);
}

/** One that is refused holds up no other. Says whether there were any. */
async function sendAll() {
  const key = household()?.key;
  if (!key) return false;
  const waiting = unsent.entries().reverse();
  const errors = /** @type {unknown[]} */ ([]);
  for (const [id, result] of waiting) await send(key, id, result).catch((error) => errors.push(error));
  if (errors.length) throw errors[0];
  return waiting.length > 0;
}

let sending = Promise.resolve(false);

/** One round at a time, so that no undo overtakes its result. */
export const sendWaiting = () => (sending = sending.then(sendAll, sendAll));

/** Settles once all that waits has been tried with the server there. @param {AbortSignal} signal */
export const sendResults = (signal) => patiently(sendWaiting, signal).catch(toastError);

/** They were meant for a household that this device is leaving. */
export function forgetResults() {
  for (const [id] of unsent.entries()) unsent.remove(id);
}

/** @param {BoxGame} game */
const namesIn = (game) => namesOf({ seats: seatsOf(game) });

/** As at a table, a game counts only if a member plays. @param {BoxGame} game */
const counts = (game) => namesIn(game).some((name) => memberNamed(name));

/** @param {BoxGame} game @param {boolean} undone */
export function keepResult(game, undone) {
  const { id, winner, evened } = game;
  if (winner !== null && (undone ? household() : counts(game)))
    unsent.set(id, { game: game.game, names: namesIn(game), winner, evened, undone });
}

/** Tells whether a won game is in the scores, as soon as that is known. @param {BoxGame} game @param {(words: string) => unknown} tell @param {AbortSignal} signal */
export async function tellIfCounted(game, tell, signal) {
  const [{ id }, key] = [game, household()?.key];
  if (unsent.get(id)) {
    tell(t("box.unsent"));
    await sendResults(signal);
    if (unsent.get(id)) return;
  }
  if (key && (await patiently(() => call("is_counted", { key, id }), signal)).counted) tell(t("box.counted"));
  else if (counts(game)) tell(t("box.not_counted"));
  else tell(members().length ? t("box.no_member") : t("box.no_family"));
}
