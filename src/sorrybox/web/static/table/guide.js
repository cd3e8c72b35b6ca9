/** The first-game guide: each rule is explained once, when it first comes up. */
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { iconButton } from "../lib/widgets.js";

/** @import { GameName, Step, Table } from "../lib/types.js" */
/** @typedef {[id: string, due: (table: Table) => unknown, text: string]} Tip */

export const guide = stored("guide", 1, { on: true, seen: /** @type {string[]} */ ([]) });

/** @param {Table} table */
const ownColors = ({ seats, player }) => seats[player ?? 0].colors;

/** Most urgent first. @type {Record<GameName, Tip[]>} */
const TIPS = {
  shakin: [
    [
      "take",
      ({ choices }) => choices.takes.length,
      "SORRY! lets you take a die out of someone's HOME. Tap their board.",
    ],
    [
      "shake",
      ({ legal }) => legal.includes("roll"),
      "Be the first to get four dice HOME. Tap the cup to shake your dice!",
    ],
    [
      "empty",
      (table) => !table.view.start[ownColors(table)[0]],
      "No dice in your START? Shake the blue die alone and hope for SORRY!",
    ],
  ],
  ubuild: [
    [
      "goal",
      ({ view }) => view.phase === "roll" && !view.tagged.length,
      "Take your large pawn to SORRY! to wake the small ones. Then bring all three Home!",
    ],
    [
      "first",
      (table) => table.choices.moves.some(({ color }) => table.view.first_turn.includes(color)),
      "The blue die gives you steps. First hop out over your own wall: tap a glowing space.",
    ],
    [
      "frozen",
      (table) =>
        ownColors(table).some(
          (color) => table.view.frozen.includes(color) && table.view.tagged.includes(color),
        ),
      "Brrr! Small pawns freeze while their large pawn is Home. Move it out to thaw them.",
    ],
    [
      "tag",
      (table) => ownColors(table).some((color) => table.view.tagged.includes(color)),
      "Tag! Your small pawns are awake. Bring them Home first, and the large pawn last.",
    ],
    [
      "wall",
      ({ choices }) => Object.keys(choices.walls).length,
      "WALL! Drag a white wall to a gap, before or after your steps. Open a path, or block one!",
    ],
    [
      "claw",
      ({ choices }) => choices.claws.length,
      "CLAW! Tap another player's large pawn, then where to carry it. You get one try.",
    ],
    [
      "ignore",
      ({ view, choices }) => view.roll?.red === "ignore" && choices.moves.length,
      "IGNORE WALLS! This turn your pawns can hop over any wall.",
    ],
    [
      "split",
      ({ choices }) => new Set(choices.moves.map(({ pawn }) => pawn)).size > 1,
      "You can share your steps between pawns. Tap a pawn to choose it. Each moves once.",
    ],
    [
      "bump",
      ({ choices }) => choices.moves.some(({ bump }) => bump),
      "Land on another pawn and you bump one space further, for free.",
    ],
    [
      "barricade",
      ({ options, choices }) => options.barricades && Object.keys(choices.walls).length,
      "You may put a wall on top of another. Only IGNORE WALLS gets over a barricade.",
    ],
    [
      "fast",
      ({ options, choices }) => options.fast && choices.moves.some(({ pawn }) => pawn !== "large"),
      "In a fast game, both small pawns get to use the same steps.",
    ],
    [
      "sets",
      ({ options, choices }) => options.two_sets && choices.moves.length,
      "You have two colours. The first pawn you move picks the colour for this turn.",
    ],
    [
      "done",
      ({ legal, can_undo }) => can_undo && legal.includes("end"),
      "Changed your mind? Undo takes it back. Tap Done when you have finished.",
    ],
  ],
};

/** What thrown dice mean, told while they lie on the table. @type {[id: string, due: (step: Step) => unknown, text: string][]} */
const LESSONS = [
  [
    "slide",
    ({ slid_to }) => slid_to,
    "SLIDE sends one die from the roller's HOME to the next player. Whoops!",
  ],
  [
    "own",
    ({ dice }) => dice?.some(({ area }) => area === "home"),
    "A die in the roller's own colour goes HOME. Blanks go back to START.",
  ],
  [
    "other",
    ({ dice }) => dice?.some(({ area, face, color }) => area === "start" && face === color),
    "A die in another player's colour goes to that player's START.",
  ],
  [
    "nobody",
    ({ dice }) => dice?.some(({ face, color }) => face !== "blank" && face !== color),
    "A colour that nobody plays goes to the next player's START.",
  ],
];

/** @param {string} text @param {HTMLElement} [close] */
const note = (text, close) => h("div", { class: "tip" }, icon("bulb"), h("p", {}, text), close);

export class Guide {
  /** The tip on show, and the table's version that it was shown at. @type {{id: string, version: number} | null} */
  #shown = null;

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
    const { on, seen } = guide.get();
    const tip = on && TIPS[table.game].find(([id, due]) => !seen.includes(id) && due(table));
    if (!tip) return null;
    this.#shown = { id: tip[0], version: table.version };
    const close = iconButton("check", "Got it", () => {
      this.#markSeen();
      dismissed();
    });
    return note(tip[2], close);
  }

  /** The first thing about a roll that has not been explained yet, or null. @param {Step} step */
  lesson(step) {
    const { on, seen } = guide.get();
    const lesson = on && LESSONS.find(([id, due]) => !seen.includes(id) && due(step));
    if (!lesson) return null;
    guide.set({ on, seen: [...seen, lesson[0]] });
    return note(lesson[2]);
  }
}
