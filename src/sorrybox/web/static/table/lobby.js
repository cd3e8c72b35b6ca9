/** The waiting room, shown until every seat is taken. */
import { t } from "../lib/catalogue.js";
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
  const guest = session.me.holder === null;
  const form = joinForm(session, signal);
  const seats = h(
    "section",
    { class: "card stack" },
    h("h2", {}, guest ? t("page.invited") : t("page.waiting_room")),
    guest && form,
    h("div", { "aria-live": "polite" }, seatList(session, signal)),
    !guest && form,
    h("p", { class: "soft" }, t("page.starts_when_full")),
    h("details", {}, h("summary", {}, t("page.dice_fair")), diceProof(table)),
  );
  const invite = h("section", { class: "card stack" }, h("h2", {}, t("page.scan")), invitation(session));
  const rules = iconButton("book", t("page.rules"), () => openRules(table.game, table.options), "");
  const cards = h("div", { class: "lobby" }, guest ? [seats, invite] : [invite, seats]);
  return h("div", { class: "page" }, pageHead(GAMES[table.game].title, rules), cards);
}
