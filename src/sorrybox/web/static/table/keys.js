/** Shortcut keys, and keeping the focus where a keyboard player needs it next. */
import { t } from "../lib/catalogue.js";

/** @import { LiveTable } from "./live.js" */

export const KEY_HELP = [
  ["R", t("page.roll")],
  ["H", t("page.key_hint")],
  [t("page.arrow_keys"), t("page.key_arrows")],
  ["P", t("page.key_pawn")],
  ["W", t("page.key_wall")],
  ["C", t("page.key_claw")],
  [t("page.escape_key"), t("page.key_escape")],
  ["U", t("page.undo")],
  ["E", t("page.key_end")],
];

/** @param {LiveTable} live @param {AbortSignal} signal */
export function listenForKeys(live, signal) {
  let typing = false;
  const inDialog = () => document.querySelector("dialog[open]") !== null;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    typing = true;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || inDialog() || !live.ready) return;
    const key = event.key.toLowerCase();
    if (key === "r") live.act("roll");
    else if (key === "u") live.undo();
    else if (key === "e" && live.session.table.game === "ubuild") live.act("end");
    else if (!live.stage.board.press(key)) return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
  addEventListener("pointerdown", () => (typing = false), { signal });

  return {
    /** For a keyboard player, focuses the board if it has a choice to make, and else the main button. */
    refocus() {
      if (typing && !inDialog() && !live.stage.board.focus()) live.controls.main.focus();
    },
  };
}
