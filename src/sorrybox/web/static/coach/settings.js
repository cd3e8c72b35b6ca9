/** The coach's switches. They belong to the table, so everyone at it sees what is on. */
import { t } from "../lib/catalogue.js";
import { toastError } from "../lib/messages.js";
import { toggle } from "../lib/widgets.js";

/** @import { Session } from "../table/session.js" */

/** @type {["hints" | "win_bar", string, string][]} */
const SWITCHES = [
  ["hints", t("hints.switch"), t("hints.switch_note")],
  ["win_bar", t("chances.switch"), t("chances.switch_note")],
];

/** @param {HTMLElement} slot @param {{session: Session}} context @param {AbortSignal} signal */
export function mount(slot, { session }, signal) {
  for (const [setting, label, explanation] of SWITCHES) {
    const element = toggle(label, explanation, false, (on) =>
      session
        .call("settings", { settings: { [setting]: on } })
        .catch(toastError)
        .finally(refresh),
    );
    const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    const refresh = () => {
      input.checked = Boolean(session.table.settings[setting]);
      input.disabled = session.me.holder === null;
    };
    session.watch(refresh, signal);
    slot.append(element);
  }
}
