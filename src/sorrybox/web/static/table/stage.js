/** The frame that a live table and a replay share: bar, players, board, words, buttons and log. */

import { icon } from "../art/icons.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { announce } from "../lib/messages.js";
import { pause, prefersStillness } from "../lib/motion.js";
import { muted } from "../lib/sound.js";
import { iconButton, iconLink } from "../lib/widgets.js";
import { Chip } from "./chip.js";
import { logLines, openLog } from "./log.js";
import { openRules } from "./rules.js";

/** @import { Board, BoardHost, Step, Table, View } from "../lib/types.js" */

const BOARDS = { shakin: () => import("../shakin/board.js"), ubuild: () => import("../ubuild/board.js") };
const LOG_LINES = 18;
/** What is said of a chance step until its animation has shown the outcome. @type {Record<string, string>} */
const SUSPENSE = { roll: "Rolling…", held: "Will the Claw hold?", dropped: "Will the Claw hold?" };

function muteButton() {
  const element = iconButton("sound", "Mute", () => {
    muted.set(!muted.get());
    refresh();
  });
  function refresh() {
    fill(set(element, { "aria-pressed": muted.get() }), icon(muted.get() ? "muted" : "sound"));
  }
  refresh();
  return element;
}

/** Fires "draw" after each position that it shows. */
export class Stage extends EventTarget {
  headline = h("h2", { class: "headline" });
  /** Under the headline: an instruction, a tip or a refusal. */
  words = h("div", { class: "words" });
  talk = h("div", { class: "talk" }, this.headline, this.words);
  buttons = h("div", { class: "buttons" });
  #log = h("ol", { class: "plain-list log" });
  /** How many steps led to the position shown. */
  shown = 0;
  /** The headline while a seat plays. @param {number} seat */
  turnTitle = (seat) => `${this.chips[seat].seat.name}'s turn`;
  /** A chance to explain a roll while its dice lie on the table. @type {(step: Step) => Promise<void>} */
  teach = async () => {};

  /** @param {Table} table @param {BoardHost} host */
  static async load(table, host) {
    const styles = loadStyles("css/table.css", "css/seats.css", "css/dialogs.css", `css/${table.game}.css`);
    const [{ createBoard }] = await Promise.all([BOARDS[table.game](), styles]);
    const chips = table.seats.map((seat) => new Chip(seat));
    return new Stage(table, chips, createBoard(table, chips, host));
  }

  /** @param {Table} table @param {Chip[]} chips @param {Board} board */
  constructor(table, chips, board) {
    super();
    this.table = table;
    this.chips = chips;
    this.board = board;
    this.bar = h(
      "header",
      { class: "bar" },
      iconLink("home", "All games", "#/"),
      h("h1", {}, h("span", {}, GAMES[table.game].title)),
      iconButton("list", "What happened", () => openLog(table)),
      iconButton("book", "Rules", () => openRules(table.game, table.options)),
      muteButton(),
    );
    // A board may have given the chips places of its own.
    const loose = chips.map(({ element }) => element).filter((element) => !element.parentNode);
    this.element = h(
      "div",
      { class: `table ${table.game}` },
      this.bar,
      h("div", { class: "seats" }, loose),
      h("div", { class: "stage" }, board.element),
      this.talk,
      h("div", { class: "controls" }, board.tray, this.buttons),
      h("section", { class: "recent" }, h("h2", {}, "What happened"), this.#log),
    );
  }

  /** Shows a position at once. @param {View} view @param {Step[]} steps those that led to it */
  draw(view, steps) {
    this.board.draw(view, steps);
    this.shown = (steps.at(-1)?.index ?? -1) + 1;
    fill(
      this.#log,
      logLines(this.table, steps.slice(-2 * LOG_LINES))
        .slice(-LOG_LINES)
        .reverse(),
    );
    this.dispatchEvent(new Event("draw"));
  }

  /** Animates the last of some steps. @param {Step[]} steps */
  async play(steps) {
    const step = steps[steps.length - 1];
    this.board.offer(null);
    if (step.kind !== "end") {
      this.spotlight(step.seat);
      this.say(this.turnTitle(step.seat), SUSPENSE[step.kind] ?? step.text);
      announce(step.text);
    }
    await this.board.play(step, async () => {
      await this.teach(step);
      fill(this.words, h("p", {}, step.text));
    });
    this.draw(step.view, steps);
    if (step.kind === "end") return;
    fill(this.words, h("p", {}, step.text));
    await pause(prefersStillness() ? 600 : 60);
  }

  /** Marks whose turn it is. @param {number | null} seat */
  spotlight(seat) {
    for (const [index, chip] of this.chips.entries()) set(chip.element, { "aria-current": index === seat });
    this.talk.className = `talk ${seat === null ? "" : this.chips[seat].seat.color}`;
  }

  /** @param {string} headline @param {string | Node} words */
  say(headline, words) {
    fill(this.headline, headline);
    fill(this.words, typeof words === "string" ? h("p", {}, words) : words);
  }
}
