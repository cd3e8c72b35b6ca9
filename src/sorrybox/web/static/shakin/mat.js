/** One player's board in Shakin': a name, a HOME with four sockets, and a START. */

import { diePicture } from "../art/dice.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { animate, offsetTo } from "../lib/motion.js";
import { singleTap } from "../lib/widgets.js";

/** @import { Chip } from "../table/chip.js" */
/** @typedef {"start" | "home"} Area */

export class Mat {
  /** A crowd of dice is hard to count. */
  #starting = h("b", {}, 0);
  #trays = {
    home: h("div", { class: "dice home", role: "img" }),
    start: h("div", { class: "dice", role: "img" }),
  };

  /** @param {Chip} chip @param {() => void} take called when this player is tapped, whether or not a die can be taken */
  constructor(chip, take) {
    this.chip = chip;
    this.color = chip.seat.color;
    const { start } = this.#trays;
    new MutationObserver(() => fill(this.#starting, start.childElementCount)).observe(start, {
      childList: true,
    });
    this.victim = h(
      "button",
      { type: "button", class: "victim", hidden: true },
      h("span", {}, t("mat.take")),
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
    );
  }

  /** @param {Area} area @param {number} dice */
  show(area, dice) {
    const face = area === "home" ? this.color : "blank";

    const tray = set(this.#trays[area], {
      "aria-label": t(`mat.dice_in.${area}`, { count: dice }),
    });
    fill(
      tray,
      Array.from({ length: dice }, () => diePicture("white", face)),
    );
  }

  /** @param {boolean} offered */
  offer(offered) {
    set(this.victim, { hidden: !offered, "aria-label": t("mat.take_from", { name: this.chip.seat.name }) });
  }

  /** @param {Area} area @returns {Element[]} */
  dice(area) {
    return [...this.#trays[area].children];
  }

  /** Flies a die from wherever it lies into an area. @param {Element | undefined} die @param {Area} area */
  async receive(die, area, ms = 460) {
    if (!(die instanceof SVGElement)) return;
    const from = die.getBoundingClientRect();
    // An empty box keeps the other dice on the felt from shifting.
    if (!die.closest(".mat")) die.replaceWith(die.cloneNode(false));
    this.#trays[area].append(die);
    const { x, y, scale } = offsetTo(die, from);
    const transform = [
      `translate(${x}px, ${y}px) scale(${scale})`,
      `translate(${x / 2}px, ${y / 2 - 24}px) scale(${scale * 1.2})`,
      "none",
    ];
    await animate(die, { transform, zIndex: [3, 3] }, ms);
  }
}
