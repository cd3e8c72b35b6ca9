/** Any tap hurries a bot. */
import { topDialog } from "./taps.js";

/** @import { Playback } from "./playback.js" */
/** @import { Session } from "./session.js" */

/** Taps here mean something else. */
const OTHER_USES = ".bar, .mat .loose";

/** @param {Session} session @param {Playback} playback */
export function hurryBot(session, playback) {
  const isCurrent = playback.botsTurn === session.table.turn;
  // If the call fails, the bot only takes its usual time.
  if (playback.hurry() && isCurrent && session.me.member) session.call("hurry", {}).catch(() => {});
}

/** @param {Session} session @param {Playback} playback */
export function hurryOnTaps(session, playback) {
  /** @param {Event} event */
  function hurry({ target }) {
    if (!topDialog() && !(target instanceof Element && target.closest(OTHER_USES)))
      hurryBot(session, playback);
  }
  const { signal } = session;
  // As the finger lifts, so that the same tap can't go on to play the next turn.
  addEventListener("pointerup", hurry, { signal, capture: true });
  addEventListener("keydown", (event) => event.key === " " && hurry(event), { signal });
}
