/** The frame that a live table and a replay share: bar, players, board, words, buttons and log. */

import { namesOf, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { pause, prefersStillness } from "../lib/motion.js";
import { announce } from "../lib/speech.js";
import { iconButton, iconLink } from "../lib/widgets.js";
import { Chip } from "./chip.js";
import { logLines, openLog } from "./log.js";
import { MuteButton } from "./mute.js";
import { openRules } from "./rules.js";
import { stepInWords } from "./told.js";

/** @import { Board, BoardHost, Details, Step, Table, View } from "../lib/types.js" */
/** @typedef {Pick<import("./session.js").Frame, "title" | "back">} Heading */

const BOARDS = { shakin: () => import("../shakin/board.js"), ubuild: () => import("../ubuild/board.js") };
const LOG_LINES = 18;
/** Where nothing moves, this is the time to take a step in. */
const STILL_STEP_MS = 600;
/** A headline with more characters than this is set smaller. */
const SHORT_HEADLINE = 18;
/** More characters than this may not fit beside the portrait. */
const FEW_WORDS = 90;
/** What is said of a chance step until its animation has shown the outcome. @type {Record<string, string>} */
const SUSPENSE = {
  roll: t("page.rolling"),
  held: t("page.will_claw_hold"),
  dropped: t("page.will_claw_hold"),
};

/** Fires "draw" after each position that it shows, and "advice" when that comes or goes. */
export class Stage extends EventTarget {
  headline = h("h2", { class: "headline" });
  /** Under the headline: an instruction, a tip or a refusal. */
  words = h("div", { class: "words" });
  #portrait = h("div", { class: "turn-picture" });
  talk = h("div", { class: "talk" }, this.#portrait, this.headline, this.words);
  buttons = h("div", { class: "buttons" });
  mute = new MuteButton();
  #log = h("ol", { class: "plain-list log", "data-empty": t("page.good_luck") });
  /** How many steps led to the position shown. */
  shown = 0;
  /** The index of a step whose outcome the player has seen already. */
  foreseen = -1;
  /** A hint's words, which stand in for instructions while they last. @type {HTMLElement | null} */
  advice = null;
  /** The headline while a seat plays. @param {number} seat */
  turnTitle = (seat) => t("page.turn_of", { name: this.seats[seat].name });
  /** A chance to explain a roll while its dice lie on the table. @type {(step: Step) => Promise<void>} */
  teach = async () => {};
  /** A chance to question an action: whether the player still means it, or null if nothing was asked. @type {(action: string) => Promise<boolean | null>} */
  vet = async () => null;

  /** @param {Table} table @param {BoardHost} host @param {Heading | null} frame */
  static async load(table, host, frame = null) {
    const styles = loadStyles("css/table.css", "css/seats.css", "css/dialogs.css", `css/${table.game}.css`);
    const [{ default: GameBoard }] = await Promise.all([BOARDS[table.game](), styles]);
    const chips = table.seats.map((seat) => new Chip(seat));
    return new Stage(table, chips, new GameBoard(table, chips, host), frame);
  }

  /** @param {Table} table @param {Chip[]} chips @param {Board} board @param {Heading | null} frame */
  constructor(table, chips, board, frame) {
    super();
    this.table = table;
    this.chips = chips;
    this.board = board;
    this.bar = h(
      "header",
      { class: "bar" },
      frame ? iconLink("back", t("exercise.back"), frame.back) : iconLink("home", t("page.all_games"), "#/"),
      h("h1", {}, h("span", {}, frame?.title ?? GAMES[table.game].title)),
      !frame && iconButton("list", t("page.log"), () => openLog(table.id, this.seats)),
      iconButton("book", t("page.rules"), () => openRules(table.game, table.options)),
      this.mute.element,
    );
    const measure = () => set(this.talk, { "data-wordy": this.words.textContent.length > FEW_WORDS });
    new MutationObserver(measure).observe(this.words, { childList: true });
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
      h("section", { class: "recent" }, h("h2", {}, t("page.log")), this.#log),
    );
  }

  /** The seats as their chips show them: names may change during a game. */
  get seats() {
    return this.chips.map(({ seat }) => seat);
  }

  /** A step in words. @param {Step} step */
  tell(step) {
    return stepInWords(step, namesOf(this));
  }

  /** Shows a position at once. @param {View} view @param {Step[]} steps those that led to it */
  draw(view, steps) {
    this.board.draw(view, steps);
    this.shown = (steps.at(-1)?.index ?? -1) + 1;
    fill(
      this.#log,
      logLines(this.seats, steps.slice(-2 * LOG_LINES))
        .slice(-LOG_LINES)
        .reverse(),
    );
    this.dispatchEvent(new Event("draw"));
  }

  /** Animates the last of some steps. @param {Step[]} steps */
  async play(steps) {
    const step = steps[steps.length - 1];
    const { kind, seat } = step.details;
    const told = this.tell(step);
    this.board.offer(null);
    if (kind !== "end") {
      this.spotlight(seat);
      this.say(this.turnTitle(seat), (step.index !== this.foreseen && SUSPENSE[kind]) || told);
      announce(told);
    }
    await this.board.play(step, async () => {
      await this.teach(step);
      fill(this.words, h("p", {}, told));
    });
    this.draw(step.view, steps);
    if (kind === "end") return;
    fill(this.words, h("p", {}, told));
    if (prefersStillness()) await pause(STILL_STEP_MS);
  }

  /** Shows advice in words and on the board, or with null takes it away. @param {HTMLElement | null} words @param {Details[]} actions */
  advise(words, actions = []) {
    this.advice = words;
    this.board.suggest(actions);
    this.dispatchEvent(new Event("advice"));
  }

  /** Marks whose turn it is. @param {number | null} seat */
  spotlight(seat) {
    for (const [index, chip] of this.chips.entries()) set(chip.element, { "aria-current": index === seat });
    const chip = seat === null ? null : this.chips[seat];
    const className = `talk ${chip?.seat.color ?? ""}`;
    if (className !== this.talk.className) fill(this.#portrait, chip?.portrait());
    this.talk.className = className;
  }

  /** @param {string} headline @param {string | Node} words */
  say(headline, words) {
    fill(this.headline, headline).classList.toggle("long", headline.length > SHORT_HEADLINE);
    fill(this.words, typeof words === "string" ? h("p", {}, words) : words);
  }
}
