/** U-Build with the real box: two huge dice, whose turn it is, and the Claw. */
import { diePicture } from "../art/dice.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { closing } from "../lib/messages.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { say } from "../lib/speech.js";
import { button, iconButton, iconLink, singleTap } from "../lib/widgets.js";
import { NO_VARIANTS } from "../setup/plan.js";
import { Chip } from "../table/chip.js";
import { Controls } from "../table/controls.js";
import { tumble } from "../table/effects.js";
import { MuteButton } from "../table/mute.js";
import { openRules } from "../table/rules.js";
import { ignoreStrayTaps, topDialog } from "../table/taps.js";
import { Thrower } from "../table/thrower.js";
import { openClawMachine, takesSkill } from "../ubuild/claw-machine.js";
import { keptGame, seatsOf } from "./game.js";
import { openPlan } from "./plan.js";
import { Finish } from "./winner.js";

/** @import { Draft } from "../lib/types.js" */
/** @import { BoxGame, Moment } from "./game.js" */
/** @import { Showing } from "./screen.js" */

/** How far back slips can be undone. */
const MOMENTS_KEPT = 50;

/** @template Face @param {Face[]} faces */
const anyOf = (faces) => faces[Math.floor(Math.random() * faces.length)];

/** @param {Moment} moment */
function wordsFor({ roll, claw }) {
  if (claw) return t(`box.claw.${claw}`);
  return roll ? t(`box.rolled.${roll.red}`, { count: roll.blue }) : t("box.roll_first");
}

class Companion {
  #isRolling = false;
  #portrait = h("div", { class: "turn-picture" });
  #headline = h("h2", { class: "headline one-line" });
  #words = h("p");
  #talk = h("div", {}, this.#portrait, this.#headline, h("div", { class: "words" }, this.#words));
  // For the keyboard and screen readers, the main button does the same.
  #dice = h("div", { class: "huge-dice", "aria-hidden": true });
  #claw = button(
    [diePicture("red", "claw"), t("box.claw.button")],
    singleTap(() => this.#useClaw()),
  );

  /** @param {BoxGame} game @param {Showing} showing */
  constructor(game, showing) {
    this.game = game;
    this.signal = showing.signal;
    this.design = /** @type {Draft} */ (game.design);
    this.seats = seatsOf(game);
    this.chips = this.seats.map((seat) => new Chip(seat));
    this.finish = new Finish(game, showing, () => this.draw());
    this.thrower = new Thrower(this.#dice, () => this.#roll());
    this.controls = new Controls(() => this.#undo());
    const bar = h(
      "header",
      { class: "bar" },
      iconLink("back", t("page.all_games"), "#/"),
      h("h1", {}, h("span", {}, t("box.tile"))),
      iconButton("brick", t("box.plan"), () => openPlan(this.design)),
      iconButton("book", t("page.rules"), () => openRules("ubuild", NO_VARIANTS)),
      new MuteButton().element,
      this.finish.button,
    );
    const tags = this.chips.map((chip, seat) => this.#nameTag(chip, seat));
    this.element = h(
      "div",
      { class: "table box companion" },
      bar,
      h("div", { class: "seats" }, tags),
      h("div", { class: "stage" }, h("div", {}, this.#dice, this.thrower.asker)),
      this.#talk,
      h("div", { class: "controls" }, this.controls.undo, this.#claw, this.controls.main),
    );
    this.signal.addEventListener("abort", () => (this.thrower.ready = false));
  }

  get #moment() {
    return this.game.moments[this.game.moments.length - 1];
  }

  get #isOpen() {
    return !this.#isRolling && this.game.winner === null;
  }

  /** @param {number} seat */
  #after(seat) {
    return (seat + 1) % this.seats.length;
  }

  /** Who throws the dice next. One throw ends a turn and begins the next. */
  get #next() {
    const { seat, roll } = this.#moment;
    return roll ? this.#after(seat) : seat;
  }

  /** A name tag that hands its player the dice. @param {Chip} chip @param {number} seat */
  #nameTag({ element }, seat) {
    const label = t("box.hand_to", { name: this.seats[seat].name });
    const onclick = () => {
      if (!this.#isOpen || (seat === this.#moment.seat && !this.#moment.roll)) return;
      this.#keep({ seat, roll: null });
      this.draw();
    };
    const look = { type: "button", class: "hand-to", "aria-label": label, title: label };
    element.append(h("button", { ...look, onclick }));
    return element;
  }

  /** @param {Moment} moment @param {Moment[]} before */
  #keep(moment, before = this.game.moments) {
    this.game.moments = [...before, moment].slice(-MOMENTS_KEPT);
    keptGame.set(this.game);
  }

  #undo() {
    if (this.game.winner !== null) return this.finish.undo();
    this.game.moments.pop();
    keptGame.set(this.game);
    this.draw();
  }

  async #roll() {
    if (!this.#isOpen || topDialog()) return;
    const { blue_die, red_die } = this.design;
    this.#keep({ seat: this.#next, roll: { blue: anyOf(blue_die), red: anyOf(red_die) } });
    this.#isRolling = true;
    this.draw();
    const [blue, red] = this.#dice.querySelectorAll("svg");
    const from = this.controls.main.getBoundingClientRect();
    sound("dice");
    await Promise.all([tumble(blue, "blue", blue_die, from, 700), tumble(red, "red", red_die, from, 700)]);
    vibrate([25, 40, 15]);
    this.#isRolling = false;
    if (!this.signal.aborted) this.draw();
  }

  /** An attempt is kept from its first press on, so a reload gives no second try. */
  #useClaw() {
    if (!this.#isOpen || topDialog()) return;
    const [moment, before, odds] = [this.#moment, this.game.moments, this.design.claw_chance];
    const score = (/** @type {"held" | "dropped"} */ claw) =>
      this.signal.aborted || this.#keep({ ...moment, claw }, before);
    const byChance = () => score(Math.random() < odds ? "held" : "dropped");
    if (!takesSkill(odds)) {
      byChance();
      return this.draw();
    }
    const leaveToChance = () => {
      byChance();
      dialog.close();
    };
    const chance = button(t("claw_game.chance"), leaveToChance);
    /** @param {"held" | "dropped"} result */
    const bySkill = (result) => {
      chance.disabled = true;
      if (dialog.open) score(result);
    };
    const prey = { color: this.seats[this.#after(moment.seat)].color, to: "home" };
    const dialog = openClawMachine(prey, odds, bySkill, chance);
    closing(dialog).addEventListener("abort", () => this.signal.aborted || this.draw());
  }

  /** @returns {import("../table/controls.js").Command} */
  #command() {
    if (this.game.winner !== null) return this.finish.command;
    const { name } = this.seats[this.#isRolling ? this.#moment.seat : this.#next];
    const run = this.#isRolling ? undefined : () => this.#roll();
    return { label: t("box.roll_for", { name }), icon: "die", urgent: true, run };
  }

  draw() {
    const { winner, moments } = this.game;
    const { roll, claw } = this.#moment;
    const seat = winner ?? this.#moment.seat;
    const { name, color } = this.seats[seat];
    const headline = winner === null ? t("page.turn_of", { name }) : t("page.wins", { name });
    const words = this.#isRolling ? t("page.rolling") : wordsFor(this.#moment);
    for (const [index, chip] of this.chips.entries()) set(chip.element, { "aria-current": index === seat });
    if (!this.#talk.classList.contains(color)) fill(this.#portrait, this.chips[seat].portrait());
    this.#talk.className = `talk ${color}`;
    fill(this.#headline, headline);
    fill(this.#words, winner === null && words);
    fill(this.#dice, diePicture("blue", roll?.blue ?? "?"), diePicture("red", roll?.red ?? "?"));
    const isClawDue = this.#isOpen && roll?.red === "claw" && !claw;
    set(this.#claw, { "aria-disabled": !this.#isOpen, "data-due": isClawDue });
    this.controls.show(this.#command(), !this.#isRolling && (moments.length > 1 || winner !== null));
    this.thrower.ready = this.#isOpen;
    this.element.setAttribute("aria-busy", String(this.#isRolling));
    if (this.#isOpen) say(t("page.announcement", { headline, words }));
  }
}

/** @param {BoxGame} game @param {Showing} showing */
export async function play(game, showing) {
  if (showing.signal.aborted) return;
  const companion = new Companion(game, showing);
  ignoreStrayTaps(showing.signal);
  showing.root.className = "";
  fill(showing.root, companion.element);
  companion.draw();
}
