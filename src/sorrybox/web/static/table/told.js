/** A step in words. Notation numbers the small pawns, but on the page they look alike. */
import { say } from "../lib/catalogue.js";

/** @import { Message, Step } from "../lib/types.js" */

/** @param {Message} message @returns {Message} */
function unnumbered({ key, facts }) {
  const { sentences, pawn } = /** @type {{sentences?: Message[], pawn?: Message}} */ (facts);
  if (sentences) return { key, facts: { sentences: sentences.map(unnumbered) } };
  return { key, facts: pawn ? { ...facts, pawn: { ...pawn, key: pawn.key.replace(/\d$/, "") } } : facts };
}

/** @param {Step} step @param {string[]} names the players', by seat */
export const stepInWords = (step, names) => say(unnumbered(step.told), names);
