/** The Shakin' table: the players' boards around a felt, with the cup in the middle. */

import { diePicture } from "../art/dice.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { pause } from "../lib/motion.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { stamp, unstamp } from "../table/effects.js";
import { Cup } from "./cup.js";
import { Mat } from "./mat.js";
import { MS } from "./timing.js";

/** @import { Board, BoardHost, Choices, Details, ShakinRoll, ShakinView, Step, Table } from "../lib/types.js" */
/** @import { Chip } from "../table/chip.js" */

/** @implements {Board} */
export default class ShakinBoard {
  /** The step last animated. Dice lie loose only in the position that it led to. */
  #played = -1;
  tray = h("div", { class: "tray last-roll", "aria-hidden": true });

  /** @param {Table} _table @param {Chip[]} chips @param {BoardHost} host */
  constructor(_table, chips, host) {
    this.host = host;
    this.mats = chips.map((chip) => new Mat(chip, () => host.act(`take ${chip.seat.color}`)));
    this.cup = new Cup(() => host.act("roll"));
    const mats = this.mats.map(({ element }) => element);
    this.element = h("div", { class: `felt-table seats-${chips.length}` }, mats, this.cup.element);
  }

  /** @param {string} color */
  #mat(color) {
    return this.mats.find((mat) => mat.color === color) ?? this.mats[0];
  }

  /** @param {ShakinView} view @param {Step[]} steps */
  draw(view, steps) {
    for (const mat of this.mats) {
      if (steps.at(-1)?.index !== this.#played) mat.forgetLoose();
      mat.show("home", view.home[mat.color]);
      mat.show("start", view.start[mat.color]);
    }
    const roll = steps.map(({ details }) => details).findLast((details) => "dice" in details);
    fill(
      this.tray,
      roll && [diePicture("blue", roll.blue), ...roll.dice.map(({ face }) => diePicture("white", face))],
    );
    this.cup.lay(view.phase === "take" ? [diePicture("blue", "sorry")] : []);
    this.suggest([]);
  }

  /** @param {Step} step @param {() => Promise<void>} landed */
  async play({ details, view, index }, landed) {
    const roller = this.mats[details.seat];
    this.#played = index;
    if (details.kind === "take") {
      sound("hop");
      await roller.receive(this.#mat(details.color).dice("home").pop(), "start");
    }
    if (!("dice" in details)) return;
    await this.cup.gather(roller.dice("start"));
    fill(this.tray);
    unstamp(this.element);
    const dice = await this.cup.spill(details);
    if (this.host.plays?.(details.seat)) vibrate([25, 40, 15]);
    await landed();
    await pause(details.slid_to || view.phase === "take" ? MS.read : MS.readCalmly);
    const flights = await this.#deal(details, dice);
    if (details.blue === "slide") {
      sound("slide");
      stamp(this.element, t("printed.slide"), "blue");
    } else if (details.blue === "sorry" && view.phase !== "over") {
      sound("sorry");
      stamp(this.element, t("printed.sorry"), "red");
    }
    await Promise.all(flights);
    if (details.slid_to) await this.#mat(details.slid_to).receive(roller.dice("home").pop(), "start");
  }

  /** Sends dice off one by one, and returns their flights. @param {ShakinRoll} roll @param {SVGElement[]} dice */
  async #deal(roll, dice) {
    const flights = [];
    // All the pauses start together, so that a crowd of dice takes no longer.
    const turns = dice.map((_, index) => index && pause((MS.deal * index) / (dice.length - 1)));
    for (const [index, { face, color, area }] of roll.dice.entries()) {
      await turns[index];
      const mat = this.#mat(color);
      const isGrabbed = area === "start" && face === color && this.host.plays?.(this.mats.indexOf(mat));
      const flight = isGrabbed ? mat.receiveLoose(dice[index]) : mat.receive(dice[index], area);
      flights.push(flight.then(() => sound(area === "home" ? "home" : "step")));
    }
    return flights;
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    for (const mat of this.mats) {
      mat.offer(choices?.takes.some(({ color }) => color === mat.color) ?? false);
      if (choices?.takes.length) mat.collectLoose();
    }
    this.cup.thrower.ready = choices?.takes.length === 0;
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
}
