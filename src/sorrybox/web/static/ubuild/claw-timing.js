/** How hard the Claw is. An attempt is two timed presses, one to grab and one to let go, and both must land. */

/** The assumed spread of an adult's timing when pressing as a moving thing passes a mark. */
const ADULT_SPREAD_MS = 50;

/**
 * How early or late a press may be, so that an adult lands both with the given chance.
 *
 * A normal error stays within z spreads with a chance of very nearly sqrt(1 - exp(-2z²/π)), so two in a row do with
 * 1 - exp(-2z²/π), which is solved here for z.
 * @param {number} chance the table's Claw odds
 */
export function toleranceMs(chance) {
  return ADULT_SPREAD_MS * Math.sqrt((-Math.PI / 2) * Math.log(1 - Math.min(chance, 0.999)));
}

/**
 * Where something is that goes back and forth at a steady speed.
 * @param {number} travelled
 * @param {number} from
 * @param {number} to
 */
export function sweep(travelled, from, to) {
  const span = Math.abs(to - from);
  return from + Math.sign(to - from) * (span - Math.abs((travelled % (2 * span)) - span));
}
