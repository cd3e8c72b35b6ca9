/** The tutor: before a costly turn ends, it offers to think again. It also watches over a turn that is tried again. */
import { say, t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { openDialog, toast, toastError } from "../lib/messages.js";
import { progressAt } from "../lib/progress.js";
import { readOut } from "../lib/speech.js";
import { button } from "../lib/widgets.js";
import { retried } from "./copies.js";
import { hasHints } from "./hints.js";

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Hints } from "./hints.js" */

/** After these, nothing can be undone. */
const FINAL = /^(end|claw|take)\b/;

/** "again", "keep", or nothing if the dialog is closed. @param {string} doubt @returns {Promise<string>} */
function offer(doubt) {
  const again = button(t("tutor.again"), () => dialog.close("again"), { icon: "undo", kind: "primary" });
  const keep = button(t("tutor.keep"), () => dialog.close("keep"));
  const dialog = openDialog(t("tutor.title"), h("p", {}, doubt), h("div", { class: "row" }, keep, again));
  dialog.classList.add("tutor");
  again.focus();
  readOut(t("tutor.title"), doubt);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/** @param {Session} session @param {Hints} hints @returns {Stage["vet"]} */
export function tutor(session, hints) {
  let busy = false;

  /** @param {string} action @param {boolean} isRetry */
  async function question(action, isRetry) {
    const { version } = session.table;
    // A tutor that can't be reached must not hold the game up.
    const answer = await session.call("second_thought", { action, version }).catch(() => null);
    if (!answer || session.signal.aborted || version !== session.table.version) return null;
    if (!answer.doubt) {
      if (isRetry && answer.is_good) toast(t("tutor.well_played"));
      return null;
    }
    const choice = await offer(say(answer.doubt));
    if (choice !== "again" || version !== session.table.version) return choice === "keep";
    while (session.table.can_undo) await session.call("undo", { version: session.table.version });
    hints.nudge();
    return false;
  }

  return async (action) => {
    const { table } = session;
    const { id, turn } = retried.get();
    const isRetry = id === table.id && turn === table.turn;
    const wanted = isRetry || progressAt(table).choice("tutor", false);
    if (!wanted || !FINAL.test(action) || !hasHints(table, table.player)) return null;
    if (busy) return false;
    busy = true;
    try {
      return await question(action, isRetry);
    } catch (error) {
      toastError(error);
      return false;
    } finally {
      busy = false;
    }
  };
}
