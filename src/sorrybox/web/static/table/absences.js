/** Tells someone who has dropped out of a game from someone who plays it over days. */

/** @import { Session } from "./session.js" */

/** Whoever has been gone for this long has not merely lost the line. */
const SITTING_MS = 60 * 60 * 1000;

/** When each holder left. One who was away as we came to a game under way counts as long gone. */
const departures = /** @type {WeakMap<Session, Map<number, number | null>>} */ (new WeakMap());

/** Call as soon as a table is open. @param {Session} session */
export function noteAbsences(session) {
  /** Null while the holder is here. @type {Map<number, number | null>} */
  const left = new Map();
  departures.set(session, left);
  const { seats, steps } = session.table;
  for (const { holder, present } of seats) if (holder !== null && !present && steps) left.set(holder, 0);
  session.watch(() => {
    for (const { holder, present } of session.table.seats) {
      // Looking in for a move doesn't make a game over days a live one.
      if (holder === null || left.get(holder) === 0) continue;
      if (present) left.set(holder, null);
      else if (left.get(holder) === null) left.set(holder, Date.now());
    }
  });
}

/** Whether a seat's absent player was playing along with us until lately. @param {Session} session @param {number} seat */
export function hasDroppedOut(session, seat) {
  const { holder } = session.table.seats[seat];
  const left = holder !== null && departures.get(session)?.get(holder);
  return Date.now() - (left || 0) < SITTING_MS;
}
