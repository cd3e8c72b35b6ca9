/** The waiting room, shown until every seat is taken. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { iconButton, pageHead } from "../lib/widgets.js";
import { diceProof } from "./fair-dice.js";
import { foldedInvitation, invitation } from "./invitation.js";
import { joinForm, seatList } from "./people.js";
import { openRules } from "./rules.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {AbortSignal} signal */
export function lobby(session, signal) {
  const { table } = session;
  const { host } = session.me;
  const heading = h("h2");
  const form = joinForm(session, signal);
  const list = h("div", { "aria-live": "polite" }, seatList(session, signal));
  const seats = h(
    "section",
    { class: "card stack" },
    heading,
    list,
    h("p", { class: "soft" }, t("page.starts_when_full")),
    !host && foldedInvitation(session),
    h("details", {}, h("summary", {}, t("page.dice_fair")), diceProof(table)),
  );
  /** @type {boolean | undefined} */
  let wasMember;
  session.watch(() => {
    const { member } = session.me;
    if (member === wasMember) return;
    wasMember = member;
    fill(heading, host ? t("page.waiting_room") : member ? t("page.you_are_in") : t("page.invited"));
    (member ? list : heading).after(form);
  }, signal);
  const invite =
    host && h("section", { class: "card stack" }, h("h2", {}, t("page.scan")), invitation(session));
  const rules = iconButton("book", t("page.rules"), () => openRules(table.game, table.options), "");
  const cards = h("div", { class: "lobby" }, invite, seats);
  return h("div", { class: "page" }, pageHead(GAMES[table.game].title, rules), cards);
}
