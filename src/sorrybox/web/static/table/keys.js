/** Shortcut keys, and keeping the focus where a keyboard player needs it next. */

/** @import { LiveTable } from "./live.js" */

export const KEY_HELP = [
  ["R", "Roll"],
  ["H", "Hint, if the table allows hints"],
  ["Arrows, Enter", "Move about the board, and choose"],
  ["P", "Next pawn"],
  ["W", "Move a wall"],
  ["C", "Use the Claw"],
  ["Esc", "Put a wall back"],
  ["U", "Undo"],
  ["E", "End the turn"],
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
