/** Chances as people read them. */

/** Only a game that is over is at 0% or 100%. @param {number} chance */
export function percent(chance) {
  const certain = chance < 1e-9 || chance > 1 - 1e-9;
  const whole = Math.round(100 * chance);
  return `${certain ? whole : Math.min(99, Math.max(1, whole))}%`;
}

/** A change of chances, in points with a sign. @param {number} change */
export function points(change) {
  const whole = Math.round(100 * Math.abs(change));
  if (whole === 0) return "0";
  return `${change > 0 ? "+" : "−"}${whole}`;
}
