/** The Shakin' table: the players' boards around a felt, with the cup in the middle. */

import { COLORS } from "../art/colors.js";
import { diePicture } from "../art/dice.js";
import { cupArt } from "../art/props.js";
import { t } from "../lib/catalogue.js";
import { fill, h, picture, set } from "../lib/dom.js";
import { animate, offsetTo, pause } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { singleTap } from "../lib/widgets.js";
import { stamp, tumble } from "../table/effects.js";
import { Mat } from "./mat.js";

/** @import { Board, BoardHost, Choices, Details, ShakinRoll, ShakinView, Step, Table } from "../lib/types.js" */
/** @import { Chip } from "../table/chip.js" */

/** @implements {Board} */
class ShakinBoard {
  #cup = picture("-75 -90 150 180", "", cupArt());
  #thrown = h("div", { class: "thrown", "aria-hidden": true });
  tray = h("div", { class: "tray last-roll", "aria-hidden": true });

  /** @param {Chip[]} chips @param {BoardHost} host */
  constructor(chips, host) {
    this.host = host;
    this.mats = chips.map((chip) => new Mat(chip, () => host.act(`take ${chip.seat.color}`)));
    // The main button does the same, so the keyboard need not stop here.
    this.shaker = h(
      "button",
      { type: "button", class: "shaker", tabindex: -1, "aria-label": t("felt.cup") },
      this.#cup,
    );
    this.shaker.addEventListener(
      "click",
      singleTap(() => host.act("roll")),
    );
    this.shaker.addEventListener(
      "pointerdown",
      () => this.shaker.classList.contains("ready") && sound("rattle"),
    );
    const middle = h("div", { class: "middle" }, this.shaker, this.#thrown);
    const mats = this.mats.map(({ element }) => element);
    this.element = h("div", { class: `felt-table seats-${chips.length}` }, mats, middle);
  }

  /** @param {string} color */
  #mat(color) {
    return this.mats.find((mat) => mat.color === color) ?? this.mats[0];
  }

  /** @param {ShakinView} view @param {Step[]} steps */
  draw(view, steps) {
    for (const mat of this.mats) {
      mat.show("home", view.home[mat.color]);
      mat.show("start", view.start[mat.color]);
    }
    const roll = steps.map(({ details }) => details).findLast((details) => "dice" in details);
    fill(
      this.tray,
      roll && [diePicture("blue", roll.blue), ...roll.dice.map(({ face }) => diePicture("white", face))],
    );
    this.#lay(view.phase === "take" ? [diePicture("blue", "sorry")] : []);
    this.suggest([]);
  }

  /** Puts dice on the felt; the cup glides aside for them. @param {SVGElement[]} dice */
  #lay(dice) {
    const from = this.shaker.getBoundingClientRect();
    fill(this.#thrown, dice).classList.toggle("many", dice.length > 8);
    const { x } = offsetTo(this.shaker, from);
    if (from.width && x) animate(this.shaker, { translate: [`${x}px`, "0px"] }, 300);
  }

  /** @param {Step} step @param {() => Promise<void>} landed */
  async play({ details, view }, landed) {
    const roller = this.mats[details.seat];
    if (details.kind === "take") {
      sound("hop");
      await roller.receive(this.#mat(details.color).dice("home").pop(), "start", 750);
    }
    if (!("dice" in details)) return;
    await this.#shake(roller);
    const dice = await this.#throw(details);
    await landed();
    await pause(550);
    for (const [index, { color, area }] of details.dice.entries()) {
      const landing = this.#mat(color).receive(dice[index], area);
      landing.then(() => sound(area === "home" ? "home" : "step"));
      await (index === dice.length - 1 ? landing : pause(170));
    }
    if (details.blue === "slide") {
      sound("slide");
      await stamp(this.element, t("printed.slide"), "blue");
      if (details.slid_to) await this.#mat(details.slid_to).receive(roller.dice("home").pop(), "start", 750);
    } else if (details.blue === "sorry" && view.phase !== "over") {
      sound("sorry");
      await stamp(this.element, t("printed.sorry"), "red");
    }
  }

  /** The roller's dice jump into the cup, and it rattles. @param {Mat} roller */
  async #shake(roller) {
    const cup = this.#cup.getBoundingClientRect();
    const jumps = roller.dice("start").map(async (die) => {
      const { x, y } = offsetTo(die, cup);
      await animate(
        die,
        { translate: ["0 0", `${x}px ${y - cup.height / 3}px`], opacity: [1, 1, 0.4] },
        260,
        "ease-in",
      );
      die.remove();
    });
    await Promise.all(jumps);
    sound("rattle");
    const rotate = [0, -16, 14, -16, 14, -12, 60].map((angle) => `${angle}deg`);
    await animate(this.#cup, { rotate }, 480, "linear");
  }

  /** Spills the dice onto the felt, and returns the regular ones. @param {ShakinRoll} roll */
  async #throw(roll) {
    const dice = roll.dice.map(({ face }) => diePicture("white", face));
    const blue = diePicture("blue", roll.blue);
    const cup = this.#cup.getBoundingClientRect();
    this.#lay([...dice, blue]);
    fill(this.tray);
    sound("dice");
    await Promise.all([
      animate(this.#cup, { rotate: ["60deg", "75deg", "0deg"] }, 600),
      tumble(blue, "blue", ["blank", "sorry", "slide"], cup),
      ...dice.map((die) => tumble(die, "white", [...COLORS, "blank"], cup)),
    ]);
    return dice;
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    for (const mat of this.mats) mat.offer(choices?.takes.some(({ color }) => color === mat.color) ?? false);
    this.shaker.classList.toggle("ready", choices?.takes.length === 0);
    if (choices?.takes.length) this.host.instruct(t("felt.choose_victim"));
  }

  /** @param {Details[]} actions */
  suggest(actions) {
    for (const { element, color } of this.mats) {
      set(element, {
        "data-suggested": actions.some((action) => action.kind === "take" && action.color === color),
      });
    }
  }

  focus() {
    const victim = this.mats.find(({ victim }) => !victim.hidden)?.victim;
    victim?.focus();
    return Boolean(victim);
  }

  press() {
    return false;
  }
}

/** @param {Table} _table @param {Chip[]} chips @param {BoardHost} host @returns {Board} */
export const createBoard = (_table, chips, host) => new ShakinBoard(chips, host);
