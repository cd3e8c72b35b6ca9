/** Chances as people read them. */
import { t } from "../lib/catalogue.js";

/** A player's name and chance, for a list. @param {string} name @param {number} chance */
export const namedChance = (name, chance, over = false) =>
  t("chances.of", { name, chance: percent(chance, over) });

/** Only a game that is over is at 0% or 100%: a win within reach can still be missed. @param {number} chance @param {boolean} over */
export function percent(chance, over) {
  return t("chances.percent", {
    chance: over ? Math.round(chance) : Math.min(0.99, Math.max(0.01, chance)),
  });
}

/** A change of chances, in points with a sign. @param {number} change */
export function points(change) {
  const whole = Math.round(100 * Math.abs(change));
  if (whole === 0) return "0";
  return `${change > 0 ? "+" : "−"}${whole}`;
}
