/** What the set-up screen holds, remembered for the next game, and the request that it becomes. */
import { COLORS } from "../art/colors.js";
import { progressOf } from "../lib/progress.js";
import { stored } from "../lib/storage.js";
import { startTable } from "../lib/tables.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Design, GameName, GameWish, Speed, Variant } from "../lib/types.js" */

/**
 * @typedef {object} PlannedSeat
 * @property {string} kind "human", "open", "link" or a bot
 * @property {string} name
 * @property {Color} color
 * @property {Partial<Record<GameName, number>>} [head_starts]
 * @property {boolean} [hints]
 * @property {boolean} [slow_claw]
 * @property {string} [plays_like] a bot, where someone has said how well this person plays
 */
/**
 * @typedef {object} Plan
 * @property {PlannedSeat[]} seats
 * @property {number} youngest
 * @property {Record<Variant, boolean>} variants
 * @property {boolean} skill whether the Claw is played by skill
 */

/** Who takes a seat until someone chooses. */
export const USUAL_BOT = "level1";

/** @param {PlannedSeat} seat */
export const isBot = ({ kind }) => !["human", "open", "link"].includes(kind);

export const NO_VARIANTS = { barricades: false, fast: false, two_sets: false };

/** @type {Plan} */
const FIRST_PLAN = {
  seats: [
    { kind: "human", name: "", color: "red" },
    { kind: USUAL_BOT, name: "", color: "yellow" },
  ],
  youngest: 0,
  variants: NO_VARIANTS,
  skill: true,
};

/** @param {any} plan */
export const isPlan = (plan) =>
  Array.isArray(plan?.seats) &&
  plan.youngest in plan.seats &&
  plan.variants instanceof Object &&
  plan.seats.every(
    (/** @type {any} */ seat) => typeof seat?.name === "string" && COLORS.includes(seat.color),
  );

export const lastPlan = stored("plan", 1, FIRST_PLAN, { isSound: isPlan });
export const lastSpeed = stored("speed", 1, /** @type {Speed} */ ("normal"));

/** The colour across the board, which shares a seat in a game of two sets. @param {Color} color */
const partner = (color) => COLORS[(COLORS.indexOf(color) + 2) % COLORS.length];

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

/** Seats an opponent in place of the plan's bots, or in its last seat. @param {Plan} plan @param {string} bot */
export function seatOpponent({ seats }, bot) {
  const taken = seats.some(isBot) ? seats.filter(isBot) : seats.slice(-1);
  for (const seat of taken) Object.assign(seat, { kind: bot, name: "" });
}

/** @param {PlannedSeat} seat */
export const typedName = ({ kind, name }) => (kind !== "open" && name.trim()) || undefined;

/**
 * The seats from the youngest on, as play passes to the left. In U-Build, each colour has its own corner to sit at.
 * @param {GameName} game
 * @param {Plan} plan
 */
export function inTurnOrder(game, plan) {
  const corner = (/** @type {PlannedSeat} */ { color }) => COLORS.indexOf(color);
  const seats = game === "ubuild" ? [...plan.seats].sort((a, b) => corner(a) - corner(b)) : plan.seats;
  const first = seats.indexOf(plan.seats[plan.youngest]);
  return [...seats.slice(first), ...seats.slice(0, first)];
}

/** @type {Partial<PlannedSeat>} */
export const NO_HELP = { head_starts: {}, hints: false, slow_claw: false, plays_like: undefined };

/** The part of a seat's help that counts in this game. @param {GameName} game @param {Plan} plan @param {PlannedSeat} seat */
export function helpOf(game, plan, seat) {
  return {
    head_start: seat.head_starts?.[game] ?? 0,
    hints: !isBot(seat) && Boolean(seat.hints),
    slow_claw: !isBot(seat) && game === "ubuild" && plan.skill && Boolean(seat.slow_claw),
  };
}

/** The tutor is silent at a table with no hints. @param {PlannedSeat} seat */
const wantsTutor = ({ kind, name }) => kind === "human" && progressOf(name).choice("tutor", false);

/** @param {GameName} game @param {Plan} plan @param {Design | null} design @returns {GameWish} */
export function wishFor(game, plan, design) {
  const { maze, blue_die, red_die, claw_chance } = design ?? {};
  const seats = inTurnOrder(game, plan);
  const helps = seats.map((seat) => ({ color: seat.color, ...helpOf(game, plan, seat) }));
  const ahead = helps.filter((each) => each.head_start > 0).map((each) => [each.color, each.head_start]);
  /** @param {"hints" | "slow_claw"} help */
  function helped(help) {
    const colors = helps.filter((each) => each[help]).map(({ color }) => color);
    return colors.length ? colors : undefined;
  }
  return {
    game,
    options: game === "ubuild" ? { ...plan.variants, maze, blue_die, red_die, claw_chance } : {},
    seats: seats.map((seat) => ({ kind: seat.kind, color: seat.color, name: typedName(seat) })),
    head_starts: ahead.length ? Object.fromEntries(ahead) : undefined,
    settings: {
      claw: plan.skill ? "skill" : "chance",
      speed: lastSpeed.get(),
      hints: seats.some(wantsTutor) || undefined,
      hints_for: helped("hints"),
      slow_claw_for: helped("slow_claw"),
    },
  };
}

/**
 * Starts a game and goes to its table.
 * @param {GameName} game
 * @param {Plan} plan
 * @param {Design | null} design
 * @param {{replace?: boolean}} [how] with `replace`, Back skips the screen that is being left
 */
export const startPlanned = (game, plan, design, how) => startTable(wishFor(game, plan, design), how);

/**
 * The last game's plan, for a game that starts with no set-up screen. Whoever starts it has a seat.
 * Nobody has a head start, as no screen would say so.
 * @param {{remote?: boolean}} how with `remote`, every other seat is left open for a friend
 */
export function quickPlan({ remote = false } = {}) {
  const plan = lastPlan.get();
  const nobody = { kind: "human", name: "" };
  for (const seat of plan.seats) seat.head_starts = {};
  for (const seat of plan.seats) if (["open", "link"].includes(seat.kind)) Object.assign(seat, nobody);
  const mine = plan.seats.find(({ kind }) => kind === "human") ?? Object.assign(plan.seats[0], nobody);
  if (remote) for (const seat of plan.seats) if (seat !== mine) seat.kind = "open";
  return plan;
}
