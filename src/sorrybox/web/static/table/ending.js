/** The end screen: the winner's celebration, a rematch, and how the dice fell. */
import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { extend } from "../extensions.js";
import { count, h } from "../lib/dom.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { go } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { downloadRecord, keepToken } from "../lib/tables.js";
import { button } from "../lib/widgets.js";
import { mazePicture } from "../maze/drawing.js";
import { confetti } from "./effects.js";
import { diceProof, rollCharts } from "./fair-dice.js";

/** @import { Session } from "./session.js" */

/** Goes to the table that follows this one, where the same token works. @param {Session} session @param {string} id */
export function followRematch(session, id) {
  if (session.token) keepToken(id, session.token);
  go(`/table/${id}`);
}

/** @param {Session} session @param {AbortSignal} signal */
function rematchChoices(session, signal) {
  const { table } = session;
  const { rematch } = table;
  if (rematch)
    return [button("Go to the rematch", () => followRematch(session, rematch), { kind: "primary big" })];
  if (!session.token) return [];
  /** @param {"fresh" | "leftover"} maze */
  const start = (maze) => () =>
    session.request("POST", "/rematch", { maze }).then(({ id }) => followRematch(session, id), toastError);
  const again = button("Play again", start("fresh"), { icon: "again", kind: "primary big" });
  if (table.game !== "ubuild") return [again];
  const { blue_die, red_die, claw_chance } = table.options;
  const maze = { ...table.options.maze, white: table.view.white };
  const verdict = extend("leftover", { table, design: { maze, blue_die, red_die, claw_chance } }, signal);
  const leftover = h(
    "div",
    { class: "stack" },
    button("Play in the leftover maze", start("leftover")),
    verdict,
  );
  return [again, h("div", { class: "leftover" }, mazePicture(maze), leftover)];
}

/** @param {Session} session @param {boolean} celebrate whether the game was won just now */
export function openEnding(session, celebrate) {
  const { table } = session;
  const { name, color } = table.seats[table.winner ?? 0];
  const podium = [pawnPicture(color, "", false), pawnPicture(color, "tagged"), pawnPicture(color, "", false)];
  const dialog = openDialog(`${name} wins!`);
  const signal = closing(dialog);
  const dice = h("section", { class: "stack dice-report" }, h("h3", {}, "How the dice fell"));
  dialog.classList.add("ending", color);
  dialog.lastElementChild?.append(
    h("div", { class: "podium" }, podium, h("p", {}, `in ${count(table.events.at(-1)?.turn ?? 0, "turn")}`)),
    ...rematchChoices(session, signal),
    h(
      "div",
      { class: "row spread" },
      h("a", { class: "button", href: `#/replay/${table.id}` }, icon("film"), "Replay"),
      button("Download", () => downloadRecord(table).catch(toastError), { icon: "download" }),
      h("a", { class: "button", href: "#/" }, icon("home"), "All games"),
    ),
    extend("ending", { session }, signal),
    dice,
  );
  session
    .request("GET", "/rolls")
    .then(({ seats }) => dice.append(...rollCharts(table, seats), diceProof(table)), toastError);
  if (!celebrate) return;
  sound("win");
  confetti(dialog);
}
