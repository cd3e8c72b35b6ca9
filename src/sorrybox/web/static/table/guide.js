/** The first-game guide: each rule is explained once, when it first comes up, and a beginner is shown the way. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { progress, progressAt } from "../lib/progress.js";
import { iconButton, toggle } from "../lib/widgets.js";
import { mustPass, usefulClaws } from "./choices.js";

/** @import { Choices, ShakinRoll, ShakinView, Step, Table, UBuildOptions, UBuildView } from "../lib/types.js" */
/** @import { LiveTable } from "./live.js" */
/** @import { Session } from "./session.js" */
/** @typedef {ReturnType<typeof progress>} Progress */
/** @typedef {"roll" | "move" | "pawn" | "wall" | "claw" | "grab" | "done" | "cup" | "victim" | "answer"} Gesture */
/**
 * What the guide knows of a player.
 * @typedef {object} Memory
 * @property {boolean} on whether rules are explained
 * @property {string[]} seen the tips read and the gestures made
 * @property {number} games of U-Build finished, up to GUIDED_GAMES
 * @property {boolean} [way] whether to show the way, once the player has said so
 */
/**
 * @template Facts
 * @typedef {[id: string, due: (facts: Facts) => unknown]} Tip
 */
/** @typedef {Table & {choices: Choices, led: boolean}} Turn `led` says whether the way is shown */

/** The way is shown in this many games of U-Build. */
const GUIDED_GAMES = 3;
/** @type {Memory} */
const NEWCOMER = { on: true, seen: [], games: 0 };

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

/** The gesture that asks for each kind of action. @type {Record<string, Gesture>} */
const GESTURES = { roll: "roll", move: "move", wall: "wall", claw: "claw", end: "done", take: "victim" };

/** @param {string} text @param {HTMLElement} [close] */
const note = (text, close) => h("div", { class: "tip" }, icon("bulb"), h("p", {}, text), close);

/** Whoever is to play at this device, or else its first player. @param {Session} session */
function playerAt(session) {
  const { table, seats } = session;
  return seats.length ? progressAt(table, session.owns(table.player) ? table.player : seats[0]) : progress();
}

/** @param {Progress} player @returns {Memory} */
function memoryOf(player) {
  const kept = player.choice("guide", /** @type {Partial<Memory>} */ ({}));
  // The first release counted no games. Whoever had tagged in one is no beginner.
  return { ...NEWCOMER, games: kept.seen?.includes("tag") ? GUIDED_GAMES : 0, ...kept };
}

/** @param {Memory} memory */
const wantsWay = ({ on, games, way }) => way ?? (on && games < GUIDED_GAMES);

/** The guide's switches, for a table's settings. @param {Session} session @param {() => void} changed */
export function guideSwitches(session, changed) {
  const player = playerAt(session);
  const before = memoryOf(player);
  /** Each switch leaves the other as it stands. @param {Partial<Memory>} change */
  function choose(change) {
    const memory = memoryOf(player);
    player.choose("guide", { ...memory, way: wantsWay(memory), ...change });
    changed();
  }
  return [
    toggle(t("guide.way"), t("guide.way_blurb"), wantsWay(before), (way) => choose({ way })),
    toggle(t("page.guide"), t("page.guide_blurb"), before.on, (on) => choose({ on, seen: [] })),
  ];
}

export class Guide {
  /** The tip on show, when it was shown and to whom. @type {{id: string, version: number, player: Progress} | null} */
  #shown = null;
  /** Set by `attend`. */
  #live = /** @type {LiveTable} */ ({});
  /** A lesson starts from nothing, and leaves the player's own memory alone. */
  #inLesson = NEWCOMER;
  #leading = false;
  #asked = { action: "", version: -1 };

  /** @param {LiveTable} live */
  attend(live) {
    const { session } = live;
    let wasOver = session.table.winner !== null;
    this.#live = live;
    session.watch(() => {
      if (!wasOver && session.table.winner !== null && !session.frame) this.#countGame();
      wasOver = session.table.winner !== null;
      this.#lead();
    });
  }

  get #memory() {
    const { session } = this.#live;
    return session.frame ? { ...this.#inLesson, on: session.guided } : memoryOf(playerAt(session));
  }

  /** @param {string} id a tip or a gesture */
  #remember(id, player = playerAt(this.#live.session)) {
    const memory = this.#live.session.frame ? this.#inLesson : memoryOf(player);
    if (memory.seen.includes(id)) return;
    const more = { ...memory, seen: [...memory.seen, id] };
    if (this.#live.session.frame) this.#inLesson = more;
    else player.choose("guide", more);
  }

  #countGame() {
    const { table, seats } = this.#live.session;
    if (table.game !== "ubuild") return;
    // Read first, as two seats may be one player's.
    const memories = seats.map((seat) => memoryOf(progressAt(table, seat)));
    for (const [index, memory] of memories.entries()) {
      if (memory.games < GUIDED_GAMES)
        progressAt(table, seats[index]).choose("guide", { ...memory, games: memory.games + 1 });
    }
  }

  get showsWay() {
    return this.#live.session.seats.length > 0 && wantsWay(this.#memory);
  }

  /** Nothing is loaded or asked for on behalf of those who know the way. */
  #lead() {
    if (this.#leading || !this.showsWay) return;
    this.#leading = true;
    import("../guide/way.js").then(({ showTheWay }) => showTheWay(this.#live, this)).catch(() => {});
  }

  /** Whether the hand has yet to show a gesture. @param {Gesture} gesture */
  isNew(gesture) {
    return !this.#memory.seen.includes(`did-${gesture}`);
  }

  /** @param {Gesture} gesture */
  learn(gesture) {
    if (this.showsWay) this.#remember(`did-${gesture}`);
  }

  /** The player has asked for an action. @param {string} action */
  heard(action) {
    const { version, game, choices } = this.#live.session.table;
    const gesture = game === "shakin" && action === "roll" ? "cup" : GESTURES[action.split(" ")[0]];
    this.#asked = { action, version };
    // A turn with nothing left in it may have passed by itself, and so may an only victim's die.
    if (gesture && !mustPass(choices) && choices?.takes.length !== 1) this.learn(gesture);
  }

  /** The action that the player last asked for, until the game moves on. */
  get asked() {
    return this.#asked.version === this.#live.session.table.version ? this.#asked.action : "";
  }

  #markSeen() {
    if (this.#shown) this.#remember(this.#shown.id, this.#shown.player);
    this.#shown = null;
  }

  /**
   * The tip for the player whose turn it is, or null. A tip counts as read once the game has moved on.
   * @param {Table} table
   * @param {() => void} dismissed
   */
  tip(table, dismissed) {
    const { session } = this.#live;
    this.#lead();
    if (session.frame) {
      const text = session.frame.tip?.(table);
      return text ? note(text) : null;
    }
    if (mustPass(table.choices)) return null;
    if (this.#shown?.version !== table.version) this.#markSeen();
    const { on, seen } = this.#memory;
    const turn = { ...table, led: this.showsWay };
    const tips = /** @type {Tip<typeof turn>[]} */ (TIPS[table.game]);
    const tip = on && table.choices && tips.find(([id, due]) => !seen.includes(id) && due(turn));
    if (!tip) return null;
    this.#shown = { id: tip[0], version: table.version, player: playerAt(session) };
    const close = iconButton("check", t("guide.dismiss"), () => {
      this.#markSeen();
      dismissed();
    });
    return note(t(`tip.${tip[0]}`), close);
  }

  /** The first thing about a roll that has not been explained yet, or null. @param {Step} step */
  lesson({ details }) {
    if (!("dice" in details)) return null;
    const { on, seen } = this.#memory;
    const lesson = on && DICE_TIPS.find(([id, due]) => !seen.includes(id) && due(details));
    if (!lesson) return null;
    this.#remember(lesson[0]);
    return note(t(`tip.${lesson[0]}`));
  }
}
