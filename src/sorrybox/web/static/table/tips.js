/** When each of the guide's tips is due. Its words are the phrase `tip.ID`. */
import { usefulClaws } from "./choices.js";

/** @import { Choices, ShakinRoll, ShakinView, Table, UBuildOptions, UBuildView } from "../lib/types.js" */
/**
 * @template Facts
 * @typedef {[id: string, due: (facts: Facts) => unknown]} Tip
 */
/** @typedef {Table & {choices: Choices, led: boolean}} Turn `led` says whether the way is shown */

/** @param {Table} table */
const ownColors = ({ seats, player }) => seats[player ?? 0].colors;

/** The hand leads to the steps first, and a tip must not talk of something else. @param {Turn} turn */
const isRedDue = ({ choices, led }) => (led ? !choices.moves.length : !choices.red_ends_moving);

/**
 * Most urgent first.
 * @type {{shakin: Tip<Turn & {view: ShakinView}>[], ubuild: Tip<Turn & {view: UBuildView, options: UBuildOptions}>[]}}
 */
const TIPS = {
  shakin: [
    ["take", ({ choices }) => choices.takes.length],
    ["shake", ({ choices }) => choices.others.includes("roll")],
    ["empty", (table) => !table.view.start[ownColors(table)[0]]],
  ],
  ubuild: [
    ["goal", ({ view }) => view.phase === "roll" && !view.tagged.length],
    ["first", (table) => table.choices.moves.some(({ color }) => table.view.first_turn.includes(color))],
    [
      "frozen",
      (table) =>
        ownColors(table).some(
          (color) => table.view.frozen.includes(color) && table.view.tagged.includes(color),
        ),
    ],
    ["tag", ({ choices }) => choices.moves.some(({ pawn }) => pawn !== "large")],
    ["wall", (turn) => turn.choices.walls.length && isRedDue(turn)],
    ["claw", (turn) => usefulClaws(turn.choices).length && isRedDue(turn)],
    ["ignore", ({ view, choices }) => view.roll?.red === "ignore" && choices.moves.length],
    ["split", ({ choices }) => new Set(choices.moves.map(({ pawn }) => pawn)).size > 1],
    ["bump", ({ choices }) => choices.moves.some(({ bump }) => bump)],
    ["barricade", (turn) => turn.options.barricades && turn.choices.walls.length && isRedDue(turn)],
    ["fast", ({ options, choices }) => options.fast && choices.moves.some(({ pawn }) => pawn !== "large")],
    ["sets", ({ options, choices }) => options.two_sets && choices.moves.length],
    ["done", ({ choices, can_undo }) => can_undo && choices.others.includes("end") && !choices.claws.length],
  ],
};

/** What thrown dice mean, told while they lie on the table. @type {Tip<ShakinRoll>[]} */
const DICE_TIPS = [
  ["slide", ({ slid_to }) => slid_to],
  ["own", ({ dice }) => dice.some(({ area }) => area === "home")],
  ["other", ({ dice }) => dice.some(({ area, face, color }) => area === "start" && face === color)],
  ["nobody", ({ dice }) => dice.some(({ face, color }) => face !== "blank" && face !== color)],
];

/** @template Facts @param {Tip<Facts>[]} tips @param {Facts} facts @param {string[]} seen */
const firstDue = (tips, facts, seen) => tips.find(([id, due]) => !seen.includes(id) && due(facts))?.[0];

/** @param {Table} table @param {string[]} seen @param {boolean} led whether the way is shown */
export function dueTip(table, seen, led) {
  const turn = { ...table, led };
  return table.choices && firstDue(/** @type {Tip<typeof turn>[]} */ (TIPS[table.game]), turn, seen);
}

/** @param {ShakinRoll} roll @param {string[]} seen */
export const dueDiceTip = (roll, seen) => firstDue(DICE_TIPS, roll, seen);
