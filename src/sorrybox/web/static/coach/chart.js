/** A game's win chances, turn by turn: a band for each player, with the turning points marked. */

import { emblem } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { s } from "../lib/dom.js";
import { namedChance } from "./numbers.js";

/** @import { ReviewReport } from "../lib/types.js" */

const [WIDTH, HEIGHT] = [360, 176];
const [LEFT, RIGHT, TOP, BOTTOM] = [22, 349, 26, 156];

/** @param {number[]} chances @param {number} seats the share of the first so many */
const below = (chances, seats) => chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0);

/** @param {ReviewReport} review @param {string[]} names */
export function chart({ players, turns, turning_points }, names) {
  const rows = [players.map(({ start }) => start), ...turns.map(({ chances }) => chances)];
  const x = (/** @type {number} */ turn) => LEFT + ((RIGHT - LEFT) * turn) / turns.length;
  const y = (/** @type {number} */ share) => TOP + (BOTTOM - TOP) * share;
  const edge = (/** @type {number} */ seats) => rows.map((row, turn) => `${x(turn)},${y(below(row, seats))}`);

  const bands = players.map(({ color, start }, seat) =>
    s(
      "g",
      { class: color },
      s("polygon", { class: "paint band", points: [...edge(seat), ...edge(seat + 1).reverse()].join(" ") }),
      emblem(color, 15, LEFT - 12, y(below(rows[0], seat) + start / 2), "paint"),
    ),
  );
  // Pins lean aside where their turns are too close for them to stand upright.
  let last = Number.NEGATIVE_INFINITY;
  const pins = turning_points.map(({ turn }, index) => {
    const at = x(turn - 0.5);
    last = Math.min(Math.max(at, last + 21), RIGHT - 21 * (turning_points.length - 1 - index));
    return s(
      "g",
      { class: "pin" },
      s("path", { d: `M${last} 12L${at} ${TOP}V${BOTTOM}` }),
      s("circle", { cx: last, cy: 11, r: 9.5 }),
      s("text", { x: last, y: 15.5 }, index + 1),
    );
  });
  const halfway = Math.floor(turns.length / 2);
  const chances = names.map((name, seat) => namedChance(name, rows[halfway][seat]));
  const label = t("chances.chart", { count: turns.length, chances });
  return s(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chance-chart", role: "img", "aria-label": label },
    bands,
    s("text", { x: LEFT, y: HEIGHT - 5, class: "axis" }, t("chances.start")),
    s(
      "text",
      { x: (LEFT + RIGHT) / 2, y: HEIGHT - 5, class: "axis", "text-anchor": "middle" },
      t("chances.axis"),
    ),
    s(
      "text",
      { x: RIGHT, y: HEIGHT - 5, class: "axis", "text-anchor": "end" },
      t("chances.turn", { turn: turns.length }),
    ),
    pins,
  );
}
