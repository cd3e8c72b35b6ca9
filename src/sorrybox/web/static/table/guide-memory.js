/** What the guide remembers of each player. */
import { progressAt } from "../lib/progress.js";

/** @import { Session } from "./session.js" */
/** @typedef {ReturnType<typeof progressAt>} Progress */
/**
 * What the guide knows of a player.
 * @typedef {object} Memory
 * @property {boolean} on whether rules are explained
 * @property {string[]} seen the tips read and the gestures made
 * @property {number} games of U-Build finished, up to GUIDED_GAMES
 * @property {boolean} [way] whether to show the way, once the player has said so
 */

/** The way is shown in this many games of U-Build. */
const GUIDED_GAMES = 3;
/** @type {Memory} */
export const NEWCOMER = { on: true, seen: [], games: 0 };

/** @param {Progress} player @returns {Memory} */
export function memoryOf(player) {
  const kept = player.choice("guide", /** @type {Partial<Memory>} */ ({}));
  // The first release counted no games. Whoever had tagged in one is no beginner.
  return { ...NEWCOMER, games: kept.seen?.includes("tag") ? GUIDED_GAMES : 0, ...kept };
}

/** @param {Memory} memory */
export const wantsWay = ({ on, games, way }) => way ?? (on && games < GUIDED_GAMES);

/** Counts a finished game for those who played it at this device. @param {Session} session */
export function countGame({ table, seats }) {
  if (table.game !== "ubuild") return;
  // Read first, as two seats may be one player's.
  const memories = seats.map((seat) => memoryOf(progressAt(table, seat)));
  for (const [index, memory] of memories.entries()) {
    if (memory.games < GUIDED_GAMES)
      progressAt(table, seats[index]).choose("guide", { ...memory, games: memory.games + 1 });
  }
}
