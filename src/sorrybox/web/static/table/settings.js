/** A table's settings: speed, guide, keys and the dice's fingerprint. */
import { extend } from "../extensions.js";
import { h } from "../lib/dom.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { downloadRecord } from "../lib/tables.js";
import { button, segments, toggle } from "../lib/widgets.js";
import { lastSpeed } from "../setup/plan.js";
import { diceProof } from "./fair-dice.js";
import { guide } from "./guide.js";
import { KEY_HELP } from "./keys.js";

/** @import { Speed } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** @type {[Speed, string][]} */
const SPEEDS = [
  ["slow", "Slow"],
  ["normal", "Normal"],
  ["fast", "Fast"],
  ["instant", "Instant"],
];

/** @param {Session} session @param {() => void} guideChanged */
export function openSettings(session, guideChanged) {
  const { table } = session;
  const speed = segments("Speed of bots and moves", SPEEDS, table.settings.speed, (speed) => {
    lastSpeed.set(speed);
    session.request("PATCH", "/settings", { speed }).catch(toastError);
  });
  const tips = toggle(
    "Guide",
    "Explains each rule when it first comes up. Switch it on again to start over.",
    guide.get().on,
    (on) => {
      guide.set({ on, seen: [] });
      guideChanged();
    },
  );
  const keys = KEY_HELP.slice(0, table.game === "ubuild" ? undefined : 2).map(([key, does]) => [
    h("dt", {}, h("kbd", {}, key)),
    h("dd", {}, does),
  ]);
  const dialog = openDialog(
    "Settings",
    session.me.holder !== null && speed,
    tips,
    h("details", {}, h("summary", {}, "Keyboard"), h("dl", { class: "keys" }, keys)),
    h("details", {}, h("summary", {}, "Are the dice fair?"), diceProof(table)),
    button("Download the record", () => downloadRecord(table).catch(toastError), { icon: "download" }),
  );
  tips.after(extend("settings", { session }, closing(dialog)));
}
