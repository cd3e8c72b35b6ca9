/** A table's settings: speed, guide, keys and the dice's fingerprint. */

import { extend } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { downloadRecord } from "../lib/tables.js";
import { button, segments, toggle } from "../lib/widgets.js";
import { lastSpeed } from "../setup/plan.js";
import { diceProof } from "./fair-dice.js";
import { memoryOf, wantsWay } from "./guide-memory.js";
import { KEY_HELP } from "./keys.js";

/** @import { Speed } from "../lib/types.js" */
/** @import { Memory } from "./guide-memory.js" */
/** @import { Session } from "./session.js" */

/** @type {[Speed, string][]} */
const SPEEDS = [
  ["slow", t("page.slow")],
  ["normal", t("page.normal")],
  ["fast", t("page.fast")],
  ["instant", t("page.instant")],
];

/** @param {Session} session @param {() => void} changed */
function guideSwitches(session, changed) {
  const player = session.progress();
  const before = memoryOf(player);
  /** Each switch leaves the other as it stands. @param {Partial<Memory>} change */
  function choose(change) {
    const memory = memoryOf(player);
    player.choose("guide", { ...memory, way: wantsWay(memory), ...change });
    changed();
  }
  return [
    toggle(t("guide.way"), t("guide.way_blurb"), wantsWay(before), (way) => choose({ way })),
    toggle(t("page.guide"), t("page.guide_blurb"), before.on, (on) => choose({ on, seen: [] })),
  ];
}

/** @param {Session} session @param {() => void} guideChanged */
export function openSettings(session, guideChanged) {
  const { table } = session;
  const speed = segments(t("page.speed"), SPEEDS, table.settings.speed, (speed) => {
    lastSpeed.set(speed);
    session.call("settings", { settings: { speed } }).catch(toastError);
  });
  const [way, tips] = guideSwitches(session, guideChanged);
  const keys = KEY_HELP.slice(0, table.game === "ubuild" ? undefined : 2).map(([key, does]) => [
    h("dt", {}, h("kbd", {}, key)),
    h("dd", {}, does),
  ]);
  const dialog = openDialog(
    t("page.settings"),
    session.me.member && speed,
    way,
    tips,
    h("details", {}, h("summary", {}, t("page.keyboard")), h("dl", { class: "keys" }, keys)),
    h("details", {}, h("summary", {}, t("page.dice_fair")), diceProof(table)),
    button(t("page.download_record"), () => downloadRecord(table).catch(toastError), { icon: "download" }),
  );
  tips.after(extend("settings", { session }, closing(dialog)));
  return dialog;
}
