/** What the set-up screen holds, remembered for the next game, and the request that it becomes. */
import { COLORS } from "../art/colors.js";
import { stored } from "../lib/storage.js";
import { startTable } from "../lib/tables.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Design, GameName, GameWish, Speed, Variant } from "../lib/types.js" */

/** @typedef {{kind: string, name: string, color: Color}} PlannedSeat `kind` is "human", "open", "link" or a bot */
/**
 * @typedef {object} Plan
 * @property {PlannedSeat[]} seats
 * @property {number} youngest
 * @property {Record<Variant, boolean>} variants
 * @property {boolean} skill whether the Claw is played by skill
 */

/** Who takes a seat until someone chooses. */
export const USUAL_BOT = "easy";

/** @type {Plan} */
const FIRST_PLAN = {
  seats: [
    { kind: "human", name: "", color: "red" },
    { kind: USUAL_BOT, name: "", color: "yellow" },
  ],
  youngest: 0,
  variants: { barricades: false, fast: false, two_sets: false },
  skill: true,
};

/** @param {any} plan */
const isPlan = (plan) =>
  Array.isArray(plan?.seats) &&
  plan.youngest in plan.seats &&
  plan.variants instanceof Object &&
  plan.seats.every(
    (/** @type {any} */ seat) => typeof seat?.name === "string" && COLORS.includes(seat.color),
  );

export const lastPlan = stored("plan", 1, FIRST_PLAN, { isSound: isPlan });
export const lastSpeed = stored("speed", 1, /** @type {Speed} */ ("normal"));

/** The colour across the board, which shares a seat in a game of two sets. @param {Color} color */
export const partner = (color) => COLORS[(COLORS.indexOf(color) + 2) % COLORS.length];

/**
 * Makes a plan consistent after one seat was edited: that seat keeps its colour, and others make way.
 * @param {Plan} plan
 */
export function tidy(plan, edited = 0) {
  if (plan.seats.length > 2) plan.variants.two_sets = false;
  if (plan.youngest >= plan.seats.length) plan.youngest = 0;
  const paired = plan.variants.two_sets;
  for (const seat of plan.seats.filter((_, index) => index !== edited)) {
    const others = plan.seats.filter((other) => other !== seat);
    const taken = others.flatMap(({ color }) => (paired ? [color, partner(color)] : [color]));
    if (taken.includes(seat.color)) seat.color = COLORS.find((color) => !taken.includes(color)) ?? seat.color;
  }
}

/** @param {PlannedSeat} seat */
export const typedName = ({ kind, name }) => (kind !== "open" && name.trim()) || undefined;

/**
 * The seats in the order that passes play to the left. In U-Build, each colour has its own corner to sit at.
 * @param {GameName} game
 * @param {Plan} plan
 */
export function inTurnOrder(game, plan) {
  const first = COLORS.indexOf(plan.seats[0].color);
  const corner = (/** @type {PlannedSeat} */ { color }) =>
    (COLORS.indexOf(color) - first + COLORS.length) % COLORS.length;
  const seats = game === "ubuild" ? [...plan.seats].sort((a, b) => corner(a) - corner(b)) : plan.seats;
  return { seats, youngest: seats.indexOf(plan.seats[plan.youngest]) };
}

/**
 * Starts a game and goes to its table.
 * @param {GameName} game
 * @param {Plan} plan
 * @param {Design | null} design
 * @param {{replace?: boolean}} [how] with `replace`, Back skips the screen that is being left
 */
export function startPlanned(game, plan, design, how) {
  const { maze, blue_die, red_die, claw_chance } = design ?? {};
  const { seats, youngest } = inTurnOrder(game, plan);
  /** @type {GameWish} */
  const wish = {
    game,
    options: game === "ubuild" ? { ...plan.variants, maze, blue_die, red_die, claw_chance } : {},
    seats: seats.map((seat) => ({ ...seat, name: typedName(seat) })),
    youngest,
    settings: { claw: plan.skill ? "skill" : "chance", speed: lastSpeed.get() },
  };
  return startTable(wish, how);
}

/**
 * The last game's plan, for a game that starts with no set-up screen. Whoever starts it has a seat.
 * @param {{remote?: boolean}} how with `remote`, every other seat is left open for a friend
 */
export function quickPlan({ remote = false } = {}) {
  const plan = lastPlan.get();
  for (const seat of plan.seats)
    if (["open", "link"].includes(seat.kind)) Object.assign(seat, { kind: "human", name: "" });
  const mine =
    plan.seats.find(({ kind }) => kind === "human") ??
    Object.assign(plan.seats[0], { kind: "human", name: "" });
  if (remote) for (const seat of plan.seats) if (seat !== mine) seat.kind = "open";
  return plan;
}
