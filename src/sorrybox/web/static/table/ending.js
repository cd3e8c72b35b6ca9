/** The end screen: the winner's celebration, a rematch, and how the dice fell. */

import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { extend, sendGame } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { sound } from "../lib/sound.js";
import { downloadRecord } from "../lib/tables.js";
import { patiently } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { mazePicture } from "../maze/drawing.js";
import { confetti } from "./effects.js";
import { diceProof, diceVerdict, rollCharts } from "./fair-dice.js";
import { goToRematch } from "./rematch.js";

/** @import { Rematch } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {AbortSignal} signal */
function rematchChoices(session, signal) {
  const { table } = session;
  /** @param {Rematch["maze"]} [maze] */
  const start = (maze) => () => goToRematch(session, maze);
  if (table.rematch)
    return [
      h("p", {}, t("page.rematch_begun")),
      button(t("page.go_to_rematch"), start(), { kind: "primary big" }),
    ];
  if (!session.me.member) return [];
  const again = button(t("page.play_again"), start("fresh"), { icon: "again", kind: "primary big" });
  if (!("maze" in table.options && "white" in table.view)) return [again];
  const { blue_die, red_die, claw_chance } = table.options;
  const maze = { ...table.options.maze, white: table.view.white };
  const verdict = extend("leftover", { table, design: { maze, blue_die, red_die, claw_chance } }, signal);
  const leftover = h("div", { class: "stack" }, button(t("page.play_leftover"), start("leftover")), verdict);
  return [again, h("div", { class: "leftover" }, mazePicture(maze), leftover)];
}

/** The ways to play on, kept up to date: a rematch may begin, or be deleted. @param {Session} session @param {AbortSignal} signal */
function whatNext(session, signal) {
  const element = h("div", { class: "stack" });
  let drawn = "";
  session.watch(() => {
    const state = `${session.table.rematch} ${session.me.member}`;
    if (state !== drawn) fill(element, rematchChoices(session, signal)).hidden = !element.childElementCount;
    drawn = state;
  }, signal);
  return element;
}

/** A friend who plays by link hears of the end only from one more link. @param {Session} session */
function sendResult(session) {
  if (!session.me.host || session.table.seats.every(({ kind }) => kind !== "link")) return [];
  return [button(t("send.result"), () => sendGame(session), { icon: "link", kind: "primary big" })];
}

/** @param {Session} session @param {boolean} celebrate whether the game was won just now */
export function openEnding(session, celebrate) {
  const { table } = session;
  const { name, color } = table.seats[table.winner ?? 0];
  const podium = [pawnPicture(color, "", false), pawnPicture(color, "tagged"), pawnPicture(color, "", false)];
  const dialog = openDialog(t("page.wins", { name }));
  const signal = closing(dialog);
  const dice = h(
    "section",
    { class: "stack dice-report" },
    h("h3", {}, t("page.dice_fell")),
    diceVerdict(session, signal),
  );
  dialog.classList.add("ending", color);
  dialog.lastElementChild?.append(
    h(
      "div",
      { class: "podium" },
      podium,
      h("p", {}, t("page.in_turns", { count: table.events.at(-1)?.turn ?? 0 })),
    ),
    ...sendResult(session),
    whatNext(session, signal),
    h(
      "div",
      { class: "row spread" },
      h("a", { class: "button", href: `#/replay/${table.id}` }, icon("film"), t("page.replay")),
      button(t("page.download"), () => downloadRecord(table).catch(toastError), { icon: "download" }),
      h("a", { class: "button", href: "#/" }, icon("home"), t("page.all_games")),
    ),
    extend("ending", { session }, signal),
    dice,
  );
  patiently(() => session.call("rolls", {}), signal).then(
    ({ seats }) => dice.append(...rollCharts(table, seats), diceProof(table)),
    toastError,
  );
  if (!celebrate) return;
  sound("win");
  confetti(dialog);
}
