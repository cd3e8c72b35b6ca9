/** What is asked before an action that may throw part of a turn away. Every way of acting comes through here. */
import { paragraph, t } from "../lib/catalogue.js";
import { confirmed } from "../lib/messages.js";
import { hasMoved, stepsLeft, usefulClaws } from "./choices.js";

/** @import { Claw, Table } from "../lib/types.js" */

/** The warning that the red die would end the turn's moving, if it would. @param {Table} table */
const stepsAtStake = (table) =>
  table.choices?.red_ends_moving && t("ask.red_ends_moving", { count: stepsLeft(table) });

/**
 * Whether the player means a wall move or the end of the turn. Null if there is nothing to ask.
 * @param {Table} table
 * @param {string} action
 */
export function askAbout(table, action) {
  const count = stepsLeft(table);
  if (action === "end" && count)
    return confirmed(
      t("ask.skip_title"),
      t("ask.steps_left", { count }),
      t("ask.skip"),
      t("ask.keep_playing"),
    );
  // Done stands where Roll just stood, and for a pawn that is walled in the Claw is the whole turn.
  if (action === "end" && !hasMoved(table) && table.choices && usefulClaws(table.choices).length)
    return confirmed(t("ask.skip_claw"), t("ask.claw_left"), t("ask.skip"), t("ask.keep_playing"));
  const warning = action.startsWith("wall ") && stepsAtStake(table);
  return warning ? confirmed(t("ask.skip_title"), warning, t("ask.move_wall"), t("ask.steps_first")) : null;
}

/**
 * Whether the player means to use the Claw. Null if there is nothing to ask.
 * @param {Table} table
 * @param {Claw} claw
 * @param {boolean} bySkill a game of skill can still be left, while chance takes over at once
 */
export function askAboutClaw(table, { action, color, to }, bySkill) {
  const name = table.seats.find(({ colors }) => colors.includes(color))?.name;
  const warning = stepsAtStake(table);
  if (table.choices?.gifts?.includes(action)) {
    const text = paragraph(t(`ask.gift.${to}`, { name }), warning);
    return confirmed(t("ask.gift_title", { name }), text, t("ask.claw_anyway"), t("claw_game.put_down"));
  }
  if (warning) return confirmed(t("ask.skip_title"), warning, t("ask.claw_anyway"), t("ask.steps_first"));
  return bySkill ? null : confirmed(t("claw_game.title"), t(`ask.claw.${to}`, { name }), t("claw_game.grab"));
}
