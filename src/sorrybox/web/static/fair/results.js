/** What the family knows of how well its people play: their places on the ladder, and their wins against each other. */
import { winsBetween } from "../lib/household.js";
import { placeOnLadder } from "../lib/opponents.js";
import { isBot } from "../setup/plan.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "../setup/plan.js" */

/** @param {GameName} game @param {PlannedSeat} one @param {PlannedSeat} other */
async function scoresOf(game, one, other) {
  // A household that has shut this device out leaves the guesses.
  const wins = await winsBetween(game, one.name, other.name).catch(() => null);
  if (!wins) return [];
  return [
    { winner: one.color, loser: other.color, games: wins[0] },
    { winner: other.color, loser: one.color, games: wins[1] },
  ];
}

/** @param {GameName} game @param {Plan} plan */
export async function whatIsKnown(game, { seats }) {
  const named = seats.filter((seat) => !isBot(seat) && seat.kind !== "open");
  const pairs = named.flatMap((one, index) =>
    named.slice(index + 1).map((other) => scoresOf(game, one, other)),
  );
  const people = seats
    .filter((seat) => !isBot(seat))
    .map(({ kind, name, color, plays_like }) => ({
      color,
      plays_like,
      guess: (kind !== "open" && placeOnLadder(name)) || null,
    }));
  return { people, scores: (await Promise.all(pairs)).flat() };
}
