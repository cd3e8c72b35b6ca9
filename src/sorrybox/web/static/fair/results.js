/** What the family knows of how well its people play: their places on the ladder, and their wins against each other. */
import { household, memberNamed } from "../lib/household.js";
import { placeOnLadder } from "../lib/opponents.js";
import { call } from "../lib/transport.js";
import { isBot } from "../setup/plan.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "../setup/plan.js" */

/** Their wins over each other in games that were not evened out. @param {GameName} game @param {PlannedSeat} one @param {PlannedSeat} other */
async function scoresOf(game, one, other) {
  const [key, first, second] = [household()?.key, memberNamed(one.name)?.id, memberNamed(other.name)?.id];
  if (!key || !first || !second) return [];
  // A household that has shut this device out leaves the guesses.
  const { wins } =
    (await call("wins_between", { key, game, members: [first, second] }).catch(() => null)) ?? {};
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
