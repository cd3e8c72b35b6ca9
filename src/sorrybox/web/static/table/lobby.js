/** The waiting room, shown until every seat is taken. */
import { h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { iconButton, pageHead } from "../lib/widgets.js";
import { diceProof } from "./fair-dice.js";
import { invitation } from "./invitation.js";
import { joinForm, seatList } from "./people.js";
import { openRules } from "./rules.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {AbortSignal} signal */
export function lobby(session, signal) {
  const { table } = session;
  const guest = !session.token;
  const form = joinForm(session, signal);
  const seats = h(
    "section",
    { class: "card stack" },
    h("h2", {}, guest ? "You're invited!" : "Waiting room"),
    guest && form,
    h("div", { "aria-live": "polite" }, seatList(session, signal)),
    !guest && form,
    h("p", { class: "soft" }, "The game starts when every seat is taken. Anyone without a seat can watch."),
    h("details", {}, h("summary", {}, "Are the dice fair?"), diceProof(table)),
  );
  const invite = h("section", { class: "card stack" }, h("h2", {}, "Scan to join"), invitation(session));
  const rules = iconButton("book", "Rules", () => openRules(table.game, table.options), "");
  const cards = h("div", { class: "lobby" }, guest ? [seats, invite] : [invite, seats]);
  return h("div", { class: "page" }, pageHead(GAMES[table.game].title, rules), cards);
}
