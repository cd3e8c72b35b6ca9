/** Lessons and puzzles are played here: on the real table, with an exercise behind it. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { say } from "../lib/speech.js";
import { LiveTable } from "../table/live.js";
import { ExerciseSession } from "./session.js";

/** @import { ExerciseOutcome } from "../lib/types.js" */
/** @import { Command } from "../table/controls.js" */
/** @import { Frame, Saying } from "../table/session.js" */

/**
 * @typedef {object} Setting
 * @property {string} id such as "lesson/tag"
 * @property {string} title
 * @property {string} back the address of the screen that lists it
 * @property {string | Node} [goal] stays above the instructions
 * @property {Frame["tip"]} [tip]
 * @property {(outcome: ExerciseOutcome) => Saying} ended asked once for each attempt, when all of it has been shown
 */

/** @param {string} label @param {() => void} run @returns {Command} */
export const tryAgain = (label, run) => ({ label, icon: "again", urgent: true, run });

/** Back then leads to the list, and not through every exercise. @param {string} label @param {string} path @returns {Command} */
export const goOn = (label, path) => ({
  label,
  icon: "next",
  urgent: true,
  run: () => go(path, { replace: true }),
});

/** @param {Saying} saying */
function spoken(saying) {
  const { headline, words } = saying;
  say(t("page.announcement", { headline, words: typeof words === "string" ? words : words.textContent }));
  return saying;
}

/**
 * Shows an exercise, and returns its session and its stage.
 * @param {HTMLElement} root
 * @param {Setting} setting
 * @param {AbortSignal} signal
 */
export async function playExercise(root, { id, title, back, goal, tip, ended }, signal) {
  fill(root, h("p", { class: "notice loading", role: "status" }, t("page.setting_table")));
  const session = new ExerciseSession(id, signal);
  /** @type {Saying | null} */
  let ending = null;
  session.frame = {
    title,
    back,
    tip,
    ended() {
      stage.spotlight(session.seats[0]);
      ending ??= spoken(ended(/** @type {ExerciseOutcome} */ (session.outcome)));
      return ending;
    },
  };
  await session.fetchTable();
  const live = await LiveTable.load(session);
  signal.throwIfAborted();
  const { stage } = live;
  const aim = h("div", { class: "aim" }, goal);
  if (goal) stage.words.before(aim);
  session.watch(() => {
    if (!session.outcome) ending = null;
    aim.hidden = session.outcome !== null;
  });
  fill(root, stage.element);
  live.start();
  return { session, stage };
}
