/** The first-game guide: each rule is explained once, when it first comes up, and a beginner is shown the way. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/widgets.js";
import { mustPass } from "./choices.js";
import { countGame, memoryOf, NEWCOMER, wantsWay } from "./guide-memory.js";
import { dueDiceTip, dueTip } from "./tips.js";

/** @import { Step, Table } from "../lib/types.js" */
/** @import { LiveTable } from "./live.js" */
/** @typedef {"roll" | "move" | "pawn" | "wall" | "claw" | "grab" | "done" | "cup" | "victim" | "answer"} Gesture */

/** The gesture that asks for each kind of action. @type {Record<string, Gesture>} */
const GESTURES = { roll: "roll", move: "move", wall: "wall", claw: "claw", end: "done", take: "victim" };

/** @param {string} text @param {HTMLElement} [close] */
const note = (text, close) => h("div", { class: "tip" }, icon("bulb"), h("p", {}, text), close);

export class Guide {
  /** The tip on show, when it was shown and to whom. @type {{id: string, version: number, seat: number} | null} */
  #shown = null;
  #live;
  /** A lesson starts from nothing, and leaves the player's own memory alone. @type {string[]} */
  #seenInLesson = [];
  /** By seat, what only another seat was shown. People without a face share one memory. @type {Set<string>[]} */
  #missed;
  #leading = false;
  #asked = { action: "", version: -1 };

  /** @param {LiveTable} live */
  constructor(live) {
    const { session } = live;
    let wasOver = session.table.winner !== null;
    this.#live = live;
    this.#missed = session.table.seats.map(() => new Set());
    session.watch(() => {
      if (!wasOver && session.table.winner !== null && !session.frame) countGame(session);
      wasOver = session.table.winner !== null;
      this.#lead();
    });
  }

  get #memory() {
    const { session } = this.#live;
    if (session.frame) return { ...NEWCOMER, on: session.guided, seen: this.#seenInLesson };
    const [memory, missed] = [memoryOf(session.progress()), this.#missed[session.seat]];
    return { ...memory, seen: memory.seen.filter((id) => !missed?.has(id)) };
  }

  /** @param {string} id a tip or a gesture */
  #remember(id, seat = this.#live.session.seat) {
    const { session } = this.#live;
    if (session.frame) return void this.#seenInLesson.push(id);
    const memory = memoryOf(session.progress(seat));
    this.#missed[seat]?.delete(id);
    if (memory.seen.includes(id)) return;
    for (const other of session.seats)
      if (other !== seat && !memoryOf(session.progress(other)).seen.includes(id)) this.#missed[other].add(id);
    session.progress(seat).choose("guide", { ...memory, seen: [...memory.seen, id] });
  }

  /** A practice copy is for finding the better turn, which the hand would give away or get wrong. */
  get showsWay() {
    const { seats, table } = this.#live.session;
    return seats.length > 0 && !table.is_copy && wantsWay(this.#memory);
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

  /** Whether the tip on show asks her to try the red die. */
  get urgesRedDie() {
    const shown = this.#shown;
    return shown?.version === this.#live.session.table.version && ["wall", "claw"].includes(shown.id);
  }

  #markSeen() {
    if (this.#shown) this.#remember(this.#shown.id, this.#shown.seat);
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
    const id = on && dueTip(table, seen, this.showsWay);
    if (!id) return null;
    this.#shown = { id, version: table.version, seat: session.seat };
    const close = iconButton("check", t("guide.dismiss"), () => {
      this.#markSeen();
      dismissed();
    });
    return note(t(`tip.${id}`), close);
  }

  /** The first thing about a roll that has not been explained yet, or null. @param {Step} step */
  diceTip({ details }) {
    if (!("dice" in details)) return null;
    const { on, seen } = this.#memory;
    const id = on && dueDiceTip(details, seen);
    if (!id) return null;
    this.#remember(id);
    // Everyone at the device watches a roll.
    for (const missed of this.#missed) missed.delete(id);
    return note(t(`tip.${id}`));
  }
}
