/** One player's board in Shakin': a name, a HOME with four sockets, and a START. */

import { diePicture } from "../art/dice.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { animate, isInstant, offsetTo } from "../lib/motion.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { singleTap } from "../lib/widgets.js";
import { trail } from "../table/effects.js";
import { MS } from "./timing.js";

/** @import { Chip } from "../table/chip.js" */
/** @typedef {"start" | "home"} Area */

export class Mat {
  /** A crowd of dice is hard to count. */
  #starting = h("b", {}, 0);
  #trays = {
    home: h("div", { class: "dice home", role: "img" }),
    start: h("div", { class: "dice", role: "img" }),
  };
  /** Dice that belong to START, but lie on the felt for their owner to grab. */
  #loose = h("div", { class: "loose by-the-cup", "aria-hidden": true });
  #grabTimer = 0;

  /** @param {Chip} chip @param {() => void} take called when this player is tapped, whether or not a die can be taken */
  constructor(chip, take) {
    this.chip = chip;
    this.color = chip.seat.color;
    const counter = new MutationObserver(() => fill(this.#starting, this.dice("start").length));
    for (const tray of [this.#trays.start, this.#loose]) counter.observe(tray, { childList: true });
    this.victim = h(
      "button",
      { type: "button", class: "victim", hidden: true },
      h("span", { class: "by-the-cup" }, t("mat.take")),
    );
    /** @param {Area} area */
    const zone = (area) =>
      h(
        "div",
        { class: "zone" },
        h("span", { "aria-hidden": true }, parts(`mat.area.${area}`, { dice: this.#starting })),
        this.#trays[area],
      );
    this.element = h(
      "div",
      { class: `mat ${this.color}`, onclick: singleTap(take) },
      chip.element,
      zone("home"),
      zone("start"),
      this.victim,
      this.#loose,
    );
    this.#loose.addEventListener("click", (event) => {
      event.stopPropagation();
      const die = /** @type {Element} */ (event.target).closest(".loose > *") ?? this.#loose.lastElementChild;
      sound("pick");
      vibrate(20);
      this.receive(die, "start");
    });
  }

  /** @param {Area} area @param {number} dice */
  show(area, dice) {
    const face = area === "home" ? this.color : "blank";
    const length = dice - (area === "start" ? this.#loose.childElementCount : 0);
    const tray = set(this.#trays[area], {
      "aria-label": t(`mat.dice_in.${area}`, { count: dice }),
    });
    fill(
      tray,
      Array.from({ length }, () => diePicture("white", face)),
    );
  }

  /** @param {boolean} offered */
  offer(offered) {
    set(this.victim, { hidden: !offered, "aria-label": t("mat.take_from", { name: this.chip.seat.name }) });
  }

  /** @param {Area} area @returns {Element[]} */
  dice(area) {
    return [...this.#trays[area].children, ...(area === "start" ? this.#loose.children : [])];
  }

  /** @param {Element | null | undefined} die @param {Area} area */
  receive(die, area) {
    return this.#fly(die, this.#trays[area]);
  }

  /** Stops a die just short of START. If nobody grabs it, it goes in by itself. @param {Element} die */
  receiveLoose(die) {
    if (isInstant()) return this.receive(die, "start");
    clearTimeout(this.#grabTimer);
    this.#grabTimer = setTimeout(() => this.collectLoose(), MS.grab);
    return this.#fly(die, this.#loose);
  }

  collectLoose() {
    for (const die of [...this.#loose.children]) this.receive(die, "start");
  }

  forgetLoose() {
    fill(this.#loose);
  }

  /** Flies a die from wherever it lies. @param {Element | null | undefined} die @param {Element} tray */
  async #fly(die, tray) {
    if (!(die instanceof SVGElement)) return;
    const from = die.getBoundingClientRect();
    // An empty box keeps the other dice on the felt from shifting.
    if (!die.closest(".mat")) die.replaceWith(die.cloneNode(false));
    for (const earlier of die.getAnimations()) earlier.cancel();
    tray.append(die);
    const felt = /** @type {Element} */ (this.element.parentElement);
    trail(felt, from, die.getBoundingClientRect(), this.color, MS.trail);
    const { x, y, scale } = offsetTo(die, from);
    const transform = [
      `translate(${x}px, ${y}px) scale(${scale})`,
      `translate(${x / 2}px, ${y / 2}px) scale(${scale * 1.25})`,
      "none",
    ];
    await animate(die, { transform, zIndex: [3, 3] }, MS.flight);
  }
}
