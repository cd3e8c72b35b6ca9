/** The game that is being played with the real box, as this browser keeps it. */
import { COLORS } from "../art/colors.js";
import { GAMES } from "../lib/games.js";
import { members } from "../lib/household.js";
import { newId, stored } from "../lib/storage.js";
import { isPlan } from "../setup/plan.js";
import { isDraft } from "../workshop/drafts.js";

/** @import { Color, Draft, GameName, Seat } from "../lib/types.js" */
/** @import { Plan } from "../setup/plan.js" */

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
 * @property {{name: string, color: Color, member?: string}[]} players in turn order; a name may be empty
 * @property {Draft | null} design U-Build's maze, dice and Claw odds
 * @property {boolean} [evened] whether those dice or odds are neither the box's nor the house rules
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

/** Apart from the other set-up screen's, where bots play. */
export const lastChoices = stored("box-plan", 1, /** @type {{game: GameName, plan: Plan} | null} */ (null), {
  isSound: (kept) => Object.hasOwn(GAMES, kept?.game) && isPlan(kept.plan),
});

/** @param {Pick<BoxGame, "game" | "players" | "design" | "evened">} how @returns {BoxGame} */
export function newGame({ game, players, design, evened }) {
  const moments = [{ seat: 0, roll: null }];
  return { id: newId(), game, players, design, evened, moments, turns: [], winner: null };
}

/** A member may have been renamed since they sat down. @param {BoxGame["players"][number]} player @returns {Seat["name"]} */
function nameOf({ name, color, member }) {
  const text = members().find(({ id }) => id === member)?.name ?? name;
  return text ? { key: "verbatim", facts: { text } } : { key: "name.person", facts: { color } };
}

/** The players in the shape that name tags take. @param {BoxGame} game @returns {Seat[]} */
export const seatsOf = ({ players }) =>
  players.map((player) => ({
    name: nameOf(player),
    color: player.color,
    colors: [player.color],
    kind: "human",
    bot: null,
    holder: null,
    present: true,
  }));
