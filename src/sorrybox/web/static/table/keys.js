/** Shortcut keys, and keeping the focus where a keyboard player needs it next. */
import { t } from "../lib/catalogue.js";
import { topDialog } from "./taps.js";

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

/**
 * The shortcut that a key stands for, in lower case, or "" if shortcuts are off. A keyboard with no Latin letters
 * goes by where the key lies.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code, repeat, ctrlKey, metaKey, altKey }) {
  if (repeat || ctrlKey || metaKey || altKey || topDialog()) return "";
  // An input method hides the letter, and Hebrew has an apostrophe in W's place.
  const hidden = key === "Process" || (key === "'" && code === "KeyW");
  const foreign = hidden || /[^\p{ASCII}\p{Script=Latin}]/u.test(key);
  return (foreign ? code.replace(/^Key/, "") : key).toLowerCase();
}

/** @param {LiveTable} live @param {AbortSignal} signal */
export function listenForKeys(live, signal) {
  let typing = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    typing = true;
    const key = shortcutOf(event);
    if (!key || !live.ready) return;
    if (key === "r") live.act("roll");
    else if (key === "u") live.undo();
    else if (key === "e" && live.session.table.game === "ubuild") live.act("end");
    else if (!live.stage.board.press?.(key)) return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
  addEventListener("pointerdown", () => (typing = false), { signal });

  return {
    /** For a keyboard player, focuses the board if it has a choice to make, and else the main button. */
    refocus() {
      if (typing && !topDialog() && !live.stage.board.focus()) live.controls.main.focus();
    },
  };
}
