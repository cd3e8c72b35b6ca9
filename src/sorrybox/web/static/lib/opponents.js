/** The ladder's opponents: their faces and names, and who has beaten which. */
import { facePicture, OPPONENT_FACES } from "../art/faces.js";
import { t } from "./catalogue.js";

/** @typedef {ReturnType<typeof import("./progress.js").progress>} Progress */

/** The bots' names, the weakest first. */
export const LADDER = OPPONENT_FACES.map((_, rung) => `level${rung + 1}`);

/** A bot that is not on the ladder has a plain robot's face. @param {string} bot */
export const botFace = (bot) => facePicture(OPPONENT_FACES[LADDER.indexOf(bot)] ?? "robot");

/** @param {string} bot */
export const botName = (bot) => t(LADDER.includes(bot) ? `opponent.${bot}` : `seating.bot.${bot}`);

/** @param {Progress} player @param {string} bot */
export const hasBeaten = (player, bot) => player.best("ladder", bot) > 0;

/** The level of the strongest opponent that a player has beaten in U-Build, or 0. @param {Progress} player */
export const placeOnLadder = (player) =>
  Math.max(0, ...LADDER.map((bot, rung) => (hasBeaten(player, bot) ? rung + 1 : 0)));
