/** The coach's switches. They belong to the table, so everyone at it sees what is on. */
import { toastError } from "../lib/messages.js";
import { toggle } from "../lib/widgets.js";

/** @import { Session } from "../table/session.js" */

/** @type {["hints" | "win_bar", string, string][]} */
const SWITCHES = [
  ["hints", "Hints", "Everyone at this table can ask for the best move, and why."],
  ["win_bar", "Win chances", "Everyone at this table sees who is ahead."],
];

/** @param {HTMLElement} slot @param {{session: Session}} context @param {AbortSignal} signal */
export function mount(slot, { session }, signal) {
  for (const [setting, label, explanation] of SWITCHES) {
    const element = toggle(label, explanation, false, (on) =>
      session
        .request("PATCH", "/settings", { [setting]: on })
        .catch(toastError)
        .finally(refresh),
    );
    const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    const refresh = () => {
      input.checked = session.table.settings[setting];
      input.disabled = session.me.holder === null;
    };
    session.watch(refresh, signal);
    slot.append(element);
  }
}
