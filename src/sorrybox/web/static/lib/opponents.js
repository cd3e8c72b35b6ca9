/** The ladder's opponents: their faces and names, and who has beaten which. */
import { facePicture, OPPONENT_FACES } from "../art/faces.js";
import { t } from "./catalogue.js";
import { progressOf } from "./progress.js";

/** The bots' names, the weakest first. */
export const LADDER = OPPONENT_FACES.map((_, rung) => `level${rung + 1}`);

/** A bot that is not on the ladder has a plain robot's face. @param {string} bot */
export const botFace = (bot) => facePicture(OPPONENT_FACES[LADDER.indexOf(bot)] ?? "robot");

/** @param {string} bot */
export const botName = (bot) => t(LADDER.includes(bot) ? `opponent.${bot}` : `seating.bot.${bot}`);

/** The opponents that someone has beaten in U-Build: a member by name, or else this browser's guest. @param {string} name */
export const beatenBy = (name) => LADDER.filter((bot) => progressOf(name).best("ladder", bot));

/** The level of the strongest of them, or 0. @param {string} name */
export const placeOnLadder = (name) => LADDER.indexOf(beatenBy(name).at(-1) ?? "") + 1;
