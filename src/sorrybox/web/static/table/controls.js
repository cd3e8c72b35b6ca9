/** The turn's two buttons, and the wait before a turn passes by itself. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { iconButton, singleTap } from "../lib/widgets.js";
import { topDialog } from "./taps.js";

/** @import { IconName } from "../art/icons.js" */
/** @typedef {{label: string, icon: IconName, run?: () => void, urgent?: boolean}} Command no `run` greys it out */

const TICK_MS = 100;
/** A label with more characters than this is set smaller where room is short. */
const SHORT_LABEL = 5;

export class Controls {
  /** @type {Controls} */
  static #tapped;
  /** One for all tables: a lesson's Next stands where the next lesson's Roll will. */
  static #tapMain = singleTap(() => Controls.#tapped.#command?.run?.());
  /** @type {Command | null} */
  #command = null;
  #canUndo = false;
  #timer = 0;
  /** @type {Animation | undefined} */
  #drain;
  #label = h("span");
  #fuse = h("span", { class: "fuse" });
  /** One element through the whole game, so that the keyboard's focus stays on it. */
  main = h("button", { type: "button", class: "button big main" }, this.#fuse, this.#label);

  /** @param {() => void} undo */
  constructor(undo) {
    this.undo = iconButton(
      "undo",
      t("page.undo"),
      singleTap(() => this.#canUndo && undo()),
      "big",
    );
    this.main.addEventListener("click", (event) => {
      Controls.#tapped = this;
      Controls.#tapMain(event);
    });
    // A held key must not go on to press the button's next meaning.
    this.main.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
  }

  /** @param {Command} command @param {boolean} canUndo */
  show(command, canUndo) {
    this.#command = command;
    this.#canUndo = canUndo;
    fill(this.#label, icon(command.icon), command.label).classList.toggle(
      "long",
      command.label.length > SHORT_LABEL,
    );
    set(this.main, { "aria-disabled": !command.run }).classList.toggle("primary", Boolean(command.urgent));
    set(this.undo, { "aria-disabled": !canUndo });
  }

  /** Greys both buttons out until the next `show`. */
  lock() {
    this.stopCountdown();
    if (this.#command) this.show({ ...this.#command, run: undefined }, false);
  }

  /**
   * Presses the main button after a wait that is drawn on it. The wait starts over while a dialog or another tab
   * covers the table. One already running goes on.
   * @param {number} ms
   */
  countDown(ms) {
    if (this.#timer) return;
    const drain = this.#fuse.animate({ scale: ["0 1", "1 1"] }, { duration: ms, fill: "forwards" });
    let waited = 0;
    this.#drain = drain;
    this.#timer = setInterval(() => {
      waited = document.hidden || topDialog() ? 0 : waited + TICK_MS;
      if (!waited) drain.currentTime = 0;
      if (waited < ms) return;
      this.stopCountdown();
      this.#command?.run?.();
    }, TICK_MS);
  }

  stopCountdown() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#drain?.cancel();
  }
}
