/** A table's Claw attempt. By skill it is one try, which survives a reload. */

import { t } from "../lib/catalogue.js";
import { closing } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { button } from "../lib/widgets.js";
import { askAboutClaw } from "../table/questions.js";
import { topDialog } from "../table/taps.js";
import { openClawMachine, takesSkill } from "./claw-machine.js";

/** @import { Attempt, Claw, Table } from "../lib/types.js" */
/** @import { LiveTable } from "../table/live.js" */
/** @import { Session } from "../table/session.js" */

/** How the last attempt stands since its first press, so that a reload gives no second try. */
const begun = stored("claw", 1, { attempt: "", result: "" });

/** @param {Table} table */
const oddsAt = ({ options }) => ("claw_chance" in options ? options.claw_chance : 0);

/** @param {Table} table */
const isBySkill = (table) => table.settings.claw === "skill" && takesSkill(oddsAt(table));

/** How the attempt that a table waits for went: "held", "dropped", "roll" for chance, or "". @param {Table} table */
function takeResult({ id, version }) {
  const { attempt, result } = begun.get();
  if (attempt !== `${id} ${version}`) return "";
  // Forgotten now, or a server that keeps refusing would be asked for ever.
  begun.set({ attempt: "", result: "" });
  return result;
}

/**
 * Opens an attempt. Once it is closed, says whether it left a result for `takeResult`.
 * @param {Session} session
 * @param {Attempt} claw
 * @param {() => void} [begin] tells the table at the first press, if it isn't waiting for this attempt already
 * @returns {Promise<boolean>}
 */
function openClaw(session, claw, begin) {
  const { id, version } = session.table;
  const gripVersion = begin ? version + 1 : version;
  const chance = button(t("claw_game.chance"), leaveToChance, { icon: "die" });
  const putDown = button(t("claw_game.put_down"), () => dialog.close());
  const { settings, seats, player } = session.table;
  const isSlow = settings.slow_claw_for?.includes(seats[player ?? 0].color);
  const dialog = openClawMachine({ ...claw, isSlow }, oddsAt(session.table), score, chance, begin && putDown);
  const closed = closing(dialog);
  let pressed = false;

  /** @param {"held" | "dropped" | "roll"} result */
  function score(result) {
    if (!dialog.open) return;
    begun.set({ attempt: `${id} ${gripVersion}`, result });
    if (pressed) return;
    pressed = chance.disabled = putDown.disabled = true;
    begin?.();
  }

  function leaveToChance() {
    score("roll");
    dialog.close();
  }

  /** Whether the attempt still fits the table. */
  function stands() {
    const now = session.table.version;
    return pressed ? now === version || now === gripVersion : now === version && session.online;
  }

  session.watch(() => stands() || dialog.close(), closed);
  return new Promise((resolve) => closed.addEventListener("abort", () => resolve(pressed)));
}

/**
 * The table hears of an attempt only at its first press, so until then the Claw can be put down.
 * @param {LiveTable} live
 * @param {Table} table as it stood when the Claw was chosen
 * @param {Claw} claw
 * @param {boolean} meant whether the player has been asked about it already
 */
export async function useClaw(live, table, claw, meant) {
  if (topDialog()) return;
  const question = !meant && askAboutClaw(table, claw, isBySkill(table));
  if ((question && !(await question)) || table.version !== live.session.table.version) return live.putDown();
  const begin = () => live.play(claw.action, table.version);
  if (!isBySkill(table)) return begin();
  if (await openClaw(live.session, claw, begin)) grip(live);
  else live.putDown();
}

/** Reports the attempt that the table is waiting for, or opens it if it has yet to be made. @param {LiveTable} live */
export async function grip(live) {
  const { table } = live.session;
  const claw = "claw" in table.view && table.view.claw;
  if (!claw || !live.ready || document.querySelector(".claw-game[open]")) return;
  const result = takeResult(table);
  if (result) {
    if (result !== "roll") live.stage.foreseen = table.steps;
    live.play(result, table.version);
  } else if (await openClaw(live.session, claw)) grip(live);
}
