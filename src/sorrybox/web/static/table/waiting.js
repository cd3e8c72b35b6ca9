/** What the table says and offers while this device has no move to make. */
import { sendGame } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { toastError } from "../lib/messages.js";
import { hasDroppedOut } from "./absences.js";
import { openEnding } from "./ending.js";
import { openPeople } from "./people.js";

/** @import { Saying, Session } from "./session.js" */

/** @param {Session} session @returns {Saying} */
export function whileWaiting(session) {
  const { table } = session;
  const index = table.player ?? table.winner ?? 0;
  const seat = table.seats[index];
  const seated = session.seats.length > 0;
  const headline = t("page.turn_of", { name: seat.name });
  const words = session.lastTold ?? t("page.about_to_begin");

  if (table.winner !== null) {
    const run = () => openEnding(session, false);
    return {
      headline: t("page.wins", { name: seat.name }),
      words,
      command: { label: t("page.results"), icon: "trophy", urgent: true, run },
    };
  }
  if (!session.online) {
    const words = t("page.nothing_lost");
    return { headline: t("page.offline"), words, command: { label: t("page.offline"), icon: "offline" } };
  }
  const lent = session.seats.filter((index) => session.may("take_back", index));
  if (lent.length) {
    const run = () =>
      Promise.all(lent.map((index) => session.call("take_back", { seat: index }).catch(toastError)));
    const command = /** @type {const} */ ({ label: t("page.im_back"), icon: "person", urgent: true, run });
    return { headline, words: t("page.bot_plays_for_you"), command };
  }
  if (seat.kind === "link" && session.me.host) {
    const run = () => sendGame(session);
    return {
      headline,
      words: t("send.waiting"),
      command: { label: t("send.send"), icon: "link", urgent: true, run },
    };
  }
  if (seat.kind === "open" || (!seated && table.status === "waiting")) {
    const run = () => openPeople(session);
    return {
      headline: t("page.a_seat_is_open"),
      words: session.unseated ? t("page.unseated") : words,
      command: { label: seated ? t("page.invite") : t("page.sit_down"), icon: "people", run },
    };
  }
  if (!session.owns(index) && session.may("use_bot", index)) {
    if (!hasDroppedOut(session, index)) {
      const words = t("turns.no_hurry", { name: seat.name });
      return { headline, words, command: { label: t("page.wait"), icon: "person" } };
    }
    const run = () => session.call("use_bot", { seat: index, holder: seat.holder }).catch(toastError);
    const words = t("page.wait_or_bot");
    return {
      headline: t("page.is_away", { name: seat.name }),
      words,
      command: { label: t("page.use_bot"), icon: "bot", run },
    };
  }
  return {
    headline,
    words: seat.kind === "link" ? t("send.guest_waiting", { name: seat.name }) : words,
    command: seated
      ? { label: t("page.wait"), icon: seat.bot ? "bot" : "person" }
      : { label: t("page.watching"), icon: "eye" },
  };
}
