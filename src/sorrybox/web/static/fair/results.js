/** What this family knows of how well its people play. */
import { placeOnLadder } from "../lib/opponents.js";
import { progress } from "../lib/progress.js";
import { isBot } from "../setup/plan.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { Plan } from "../setup/plan.js" */

/** @param {GameName} _game @param {Plan} plan */
export async function whatIsKnown(_game, plan) {
  const people = plan.seats.filter((seat) => !isBot(seat));
  const guess = people.length === 1 ? placeOnLadder(progress()) || null : null;
  return { people: people.map(({ color, plays_like }) => ({ color, plays_like, guess })), scores: [] };
}
