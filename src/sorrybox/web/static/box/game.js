/** The game that is being played with the real box, as this browser keeps it. */
import { COLORS } from "../art/colors.js";
import { newId, stored } from "../lib/storage.js";
import { isDraft } from "../workshop/drafts.js";

/** @import { Color, Draft, GameName, Seat } from "../lib/types.js" */

/**
 * Where a game of U-Build stands. The pawns and walls are on the real board.
 * @typedef {object} Moment
 * @property {number} seat
 * @property {{blue: number, red: Draft["red_die"][number]} | null} roll
 * @property {"held" | "dropped"} [claw] the turn's last attempt
 */
/**
 * @typedef {object} BoxGame
 * @property {string} id of its result
 * @property {GameName} game
 * @property {{name: string, color: Color}[]} players in turn order; a name may be empty
 * @property {Draft | null} design U-Build's maze, dice and Claw odds
 * @property {Moment[]} moments U-Build's, the present one last
 * @property {string[][]} turns Shakin's, each as its actions
 * @property {number | null} winner
 */

/** @param {unknown} list @param {(entry: any) => unknown} isSound */
const isListOf = (list, isSound) => Array.isArray(list) && list.every(isSound);

/** @param {any} kept */
const isGame = (kept) =>
  typeof kept.id === "string" &&
  (kept.game === "shakin" || (kept.game === "ubuild" && isDraft(kept.design))) &&
  isListOf(kept.players, (player) => typeof player?.name === "string" && COLORS.includes(player.color)) &&
  isListOf(kept.moments, (moment) => moment?.seat in kept.players && moment.roll !== undefined) &&
  isListOf(kept.turns, (turn) => isListOf(turn, (action) => typeof action === "string")) &&
  kept.moments.length > 0 &&
  (kept.winner === null || kept.winner in kept.players);

export const keptGame = stored("box", 1, /** @type {BoxGame | null} */ (null), {
  isSound: (kept) => kept === null || isGame(kept),
});

/** @param {Pick<BoxGame, "game" | "players" | "design">} how @returns {BoxGame} */
export function newGame({ game, players, design }) {
  return { id: newId(), game, players, design, moments: [{ seat: 0, roll: null }], turns: [], winner: null };
}

/** The players in the shape that name tags take. @param {BoxGame} game @returns {Seat[]} */
export const seatsOf = ({ players }) =>
  players.map(({ name, color }) => ({
    name: name ? { key: "verbatim", facts: { text: name } } : { key: "name.person", facts: { color } },
    color,
    colors: [color],
    kind: "human",
    bot: null,
    holder: null,
    present: true,
  }));
