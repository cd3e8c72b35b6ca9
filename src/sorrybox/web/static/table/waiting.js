/** What the table says and offers while this device has no move to make. */
import { toastError } from "../lib/messages.js";
import { openEnding } from "./ending.js";
import { openPeople } from "./people.js";

/** @import { Command } from "./controls.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @returns {{headline: string, words: string, command: Command}}
 */
export function whileWaiting(session) {
  const { table } = session;
  const index = table.player ?? table.winner ?? 0;
  const seat = table.seats[index];
  const seated = session.seats.length > 0;
  const headline = `${seat.name}'s turn`;
  const words = table.events.findLast(({ kind }) => kind !== "end")?.text ?? "The game is about to begin.";
  /** @param {string} route */
  const post = (route) => session.request("POST", route, {}).catch(toastError);

  if (table.winner !== null) {
    const run = () => openEnding(session, false);
    return {
      headline: `${seat.name} wins!`,
      words,
      command: { label: "Results", icon: "trophy", urgent: true, run },
    };
  }
  if (!session.online) {
    const words = "Nothing is lost. The game catches up by itself when you're back.";
    return { headline: "Offline", words, command: { label: "Offline", icon: "offline" } };
  }
  const lent = session.seats.filter((index) => !session.plays(index));
  if (lent.length) {
    const run = () => Promise.all(lent.map((index) => post(`/seats/${index}/take-back`)));
    const command = /** @type {const} */ ({ label: "I'm back", icon: "person", urgent: true, run });
    return { headline, words: "A bot is playing for you.", command };
  }
  if (seat.kind === "open" || (!seated && table.status === "waiting")) {
    const run = () => openPeople(session);
    return {
      headline: "A seat is open",
      words,
      command: { label: seated ? "Invite" : "Sit down", icon: "people", run },
    };
  }
  if (seated && !seat.bot && !seat.present) {
    const run = () => post(`/seats/${index}/bot`);
    const words = "Wait for them, or let a bot play until they're back.";
    return { headline: `${seat.name} is away`, words, command: { label: "Use a bot", icon: "bot", run } };
  }
  return {
    headline,
    words,
    command: seated
      ? { label: "Wait", icon: seat.bot ? "bot" : "person" }
      : { label: "Watching", icon: "eye" },
  };
}
