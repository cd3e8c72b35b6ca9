/** The end screen: the winner's celebration, a kind word for the others, and a rematch. Figures wait behind a tap. */

import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { extend, sendGame } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { downloadRecord } from "../lib/tables.js";
import { patiently } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { mazePicture } from "../maze/drawing.js";
import { diceProof, diceVerdict, rollCharts } from "./fair-dice.js";
import { celebrate, podium } from "./podium.js";
import { goToRematch } from "./rematch.js";

/** @import { Rematch, Seat, Table } from "../lib/types.js" */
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

/** How many small pawns or dice a player did bring Home. @param {Table} table @param {Seat} seat */
function broughtHome({ view }, { colors }) {
  const small = (/** @type {Record<string, string>} */ pawns) =>
    Object.keys(pawns).filter((pawn) => pawn !== "large" && pawns[pawn] === "home").length;
  const counts = colors.map((color) => ("pawns" in view ? small(view.pawns[color]) : view.home[color]));
  return counts.reduce((sum, each) => sum + each);
}

/** One word for several, as the same sentence three times over is no kindness. @param {Seat[]} seats */
const toAll = (seats) => ({ seats, text: t("kind_word.all", { names: seats.map(({ name }) => name) }) });

/** People are praised for what they brought Home. Bots get a word only when no person lost. @param {Table} table */
function kindWords(table) {
  const others = table.seats.filter((_, index) => index !== table.winner);
  const people = others.filter(({ kind }) => kind !== "bot");
  if (!people.length) return [toAll(others)];
  const what = table.game === "ubuild" ? "pawns" : "dice";
  const rest = people.filter((seat) => !broughtHome(table, seat));
  const praise = people
    .filter((seat) => !rest.includes(seat))
    .map((seat) => ({
      seats: [seat],
      text: t(`kind_word.${what}`, { name: seat.name, count: broughtHome(table, seat) }),
    }));
  if (rest.length > 1) return [...praise, toAll(rest)];
  return [...praise, ...rest.map(({ name }) => ({ seats: rest, text: t("kind_word.next_time", { name }) }))];
}

/** A part that is made only once it is opened. @param {string} name @param {string} title @param {() => Node[]} content */
function folded(name, title, content) {
  const element = h("details", { class: name }, h("summary", {}, title));
  element.addEventListener("toggle", () => element.append(h("div", { class: "stack" }, content())), {
    once: true,
  });
  return element;
}

/** @param {Session} session @param {AbortSignal} signal */
function diceReport(session, signal) {
  const { table } = session;
  const verdict = diceVerdict(session, signal);
  const report = folded("dice-report", t("page.dice_fell"), () => {
    const charts = h("div", { class: "stack" });
    patiently(() => session.call("rolls", {}), signal).then(
      ({ seats }) => fill(charts, rollCharts(table, seats)),
      toastError,
    );
    return [charts, diceProof(table)];
  });
  report.append(verdict);
  // Dice that fail the check are not kept behind a tap.
  new MutationObserver(() => (report.open ||= verdict.matches(".refusal"))).observe(verdict, {
    childList: true,
  });
  return report;
}

/** @param {Session} session @param {boolean} isNews whether the game was won just now */
export function openEnding(session, isNews) {
  const { table } = session;
  const { name, color } = table.seats[table.winner ?? 0];
  const words = kindWords(table);
  const dialog = openDialog(t("page.wins", { name }));
  const signal = closing(dialog);
  const lookBack = folded("look-back", t("ending.look_back"), () => [
    extend("review", { session }, signal),
    button(t("page.download"), () => downloadRecord(table).catch(toastError), { icon: "download" }),
  ]);
  dialog.classList.add("ending", color);
  dialog.lastElementChild?.append(
    h(
      "div",
      { class: "stack" },
      podium(color, t("page.in_turns", { count: table.events.at(-1)?.turn ?? 0 })),
      words.map(({ seats, text }) =>
        h(
          "p",
          { class: "kind-word" },
          seats.map(({ color }) => pawnPicture(color, "", false)),
          text,
        ),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      sendResult(session),
      whatNext(session, signal),
      extend("ending", { session }, signal),
      h(
        "div",
        { class: "row spread" },
        h("a", { class: "button quiet", href: `#/replay/${table.id}` }, icon("film"), t("page.replay")),
        h("a", { class: "button quiet", href: "#/" }, icon("home"), t("page.all_games")),
      ),
    ),
    h("div", { class: "folds" }, lookBack, diceReport(session, signal)),
  );
  if (isNews) celebrate(dialog, [t("page.wins", { name }), ...words.map(({ text }) => text)]);
}
