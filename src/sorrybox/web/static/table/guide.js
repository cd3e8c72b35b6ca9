/** The first-game guide: each rule is explained once, when it first comes up. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { iconButton } from "../lib/widgets.js";
import { usefulClaws } from "./choices.js";

/** @import { Choices, ShakinRoll, ShakinView, Step, Table, UBuildOptions, UBuildView } from "../lib/types.js" */
/** @import { LiveTable } from "./live.js" */
/**
 * @template Facts
 * @typedef {[id: string, due: (facts: Facts) => unknown]} Tip
 */
/** @typedef {Table & {choices: Choices}} Turn */

export const guide = stored("guide", 1, { on: true, seen: /** @type {string[]} */ ([]) });

/** @param {Table} table */
const ownColors = ({ seats, player }) => seats[player ?? 0].colors;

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
    ["wall", ({ choices }) => choices.walls.length && !choices.red_ends_moving],
    ["claw", ({ choices }) => usefulClaws(choices).length && !choices.red_ends_moving],
    ["ignore", ({ view, choices }) => view.roll?.red === "ignore" && choices.moves.length],
    ["split", ({ choices }) => new Set(choices.moves.map(({ pawn }) => pawn)).size > 1],
    ["bump", ({ choices }) => choices.moves.some(({ bump }) => bump)],
    [
      "barricade",
      ({ options, choices }) => options.barricades && choices.walls.length && !choices.red_ends_moving,
    ],
    ["fast", ({ options, choices }) => options.fast && choices.moves.some(({ pawn }) => pawn !== "large")],
    ["sets", ({ options, choices }) => options.two_sets && choices.moves.length],
    ["done", ({ choices, can_undo }) => can_undo && choices.others.includes("end") && !choices.claws.length],
  ],
};

/** What thrown dice mean, told while they lie on the table. @type {Tip<ShakinRoll>[]} */
const LESSONS = [
  ["slide", ({ slid_to }) => slid_to],
  ["own", ({ dice }) => dice.some(({ area }) => area === "home")],
  ["other", ({ dice }) => dice.some(({ area, face, color }) => area === "start" && face === color)],
  ["nobody", ({ dice }) => dice.some(({ face, color }) => face !== "blank" && face !== color)],
];

/** @param {string} id @param {HTMLElement} [close] */
const note = (id, close) => h("div", { class: "tip" }, icon("bulb"), h("p", {}, t(`tip.${id}`)), close);

export class Guide {
  /** The tip on show, and the table's version that it was shown at. @type {{id: string, version: number} | null} */
  #shown = null;

  /** @type {LiveTable | null} */
  #live = null;
  /** The last action that the player asked for. */
  asked = "";

  /** @param {LiveTable} live */
  attend(live) {
    this.#live = live;
  }

  /** The player has asked for an action. @param {string} action */
  heard(action) {
    this.asked = action;
  }

  #markSeen() {
    const { on, seen } = guide.get();
    if (this.#shown) guide.set({ on, seen: [...seen, this.#shown.id] });
    this.#shown = null;
  }

  /**
   * The tip for the player whose turn it is, or null. A tip counts as read once the game has moved on.
   * @param {Table} table
   * @param {() => void} dismissed
   */
  tip(table, dismissed) {
    if (this.#shown?.version !== table.version) this.#markSeen();
    if (this.#live?.session.frame) return null;
    const { on, seen } = guide.get();
    const tips = /** @type {Tip<Table>[]} */ (TIPS[table.game]);
    const tip = on && table.choices && tips.find(([id, due]) => !seen.includes(id) && due(table));
    if (!tip) return null;
    this.#shown = { id: tip[0], version: table.version };
    const close = iconButton("check", t("guide.dismiss"), () => {
      this.#markSeen();
      dismissed();
    });
    return note(tip[0], close);
  }

  /** The first thing about a roll that has not been explained yet, or null. @param {Step} step */
  lesson({ details }) {
    if (!("dice" in details)) return null;
    const { on, seen } = guide.get();
    const lesson = on && LESSONS.find(([id, due]) => !seen.includes(id) && due(details));
    if (!lesson) return null;
    guide.set({ on, seen: [...seen, lesson[0]] });
    return note(lesson[0]);
  }
}
