/** The palette: which tool is in hand, and whether it works for all four colours at once. */

import { COLORS, emblem } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h, picture, s, set } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { brick } from "../maze/bricks.js";

/** @import { Color } from "../art/colors.js" */
/** @import { WallTool } from "./edits.js" */

/** @typedef {WallTool | "home" | "sorry"} Tool */

/** @type {Tool[]} */
const TOOLS = ["white", ...COLORS, "barricade", "home", "sorry", "erase"];

/** The colour of the wall that a tool builds, if that is what it does. @param {Tool} tool */
const wallColor = (tool) => ["white", ...COLORS].find((color) => color === tool);

const repeating = stored("workshop-repeat", 1, true);

/** @param {Parameters<typeof picture>[2][]} shapes */
const swatch = (...shapes) => picture("-50 -32 100 64", "maze", s("rect", SWATCH_FLOOR), ...shapes);
const SWATCH_FLOOR = { class: "brush-floor", x: -50, y: -32, width: 100, height: 64, rx: 14 };

/** @param {Tool} tool */
function artOf(tool) {
  if (tool === "erase") return icon("trash");
  if (tool === "home") return icon("home");
  if (tool === "barricade") return swatch(brick("white", false, "base"), brick("white", false, "top"));
  if (tool !== "sorry") return swatch(brick(tool, false));
  const floor = s("rect", { class: "sorry-floor", x: -24, y: -24, width: 48, height: 48, rx: 6 });
  return swatch(floor, s("path", { class: "exclamation", d: "M0-13V3M0 14v.1" }));
}

export class Palette {
  /** @type {Tool} */
  tool = "white";
  /** The Home that the Home tool places. @type {Color} */
  home = "red";
  repeat = repeating.get() === true;
  /** Called when the tool or the switch changes. */
  onchange = () => {};
  #hint = h("p", { class: "hint soft", id: "tool-hint" }, t("palette.hint.wall"));
  #inputs = TOOLS.map((tool, index) =>
    h("input", {
      type: "radio",
      class: "over-label",
      name: "tool",
      checked: tool === this.tool,
      "aria-label": wallColor(tool) && t("palette.wall", { color: tool }),
      "aria-keyshortcuts": index + 1,
      onchange: () => this.pick(index),
    }),
  );

  constructor() {
    const labels = TOOLS.map((tool, index) => {
      const name = wallColor(tool) ? t("palette.color", { color: tool }) : t(`palette.tool.${tool}`);
      const title = t("palette.shortcut", { name, key: index + 1 });
      return h("label", { class: "brush", title }, this.#inputs[index], artOf(tool), name);
    });
    const group = h("div", { role: "radiogroup", "aria-label": t("palette.title") }, labels);
    const tools = h("div", { class: "tools" }, group, this.#switch());
    this.element = h("div", { class: "palette" }, tools, this.#hint);
  }

  /** Takes a tool by its place in the palette, if there is one. @param {number} index */
  pick(index) {
    if (!(index in TOOLS)) return;
    this.tool = TOOLS[index];
    this.#inputs[index].checked = true;
    this.#hint.textContent = t(`palette.hint.${wallColor(this.tool) ? "wall" : this.tool}`);
    this.onchange();
  }

  #switch() {
    const flip = () => {
      this.repeat = input.checked;
      repeating.set(this.repeat);
      this.#hint.textContent = this.repeat ? t("palette.repeat_on") : t("palette.repeat_off");
      this.onchange();
    };
    const name = t("palette.repeat_label");
    const input = h("input", { type: "checkbox", role: "switch", checked: this.repeat, onchange: flip });
    set(input, { class: "over-label", "aria-label": name });
    const shapes = COLORS.map((color, index) =>
      s("g", { class: color }, emblem(color, 22, index * 24 - 36, -16, "paint")),
    );
    const track = s("rect", { class: "track", x: -30, y: 4, width: 60, height: 28, rx: 14 });
    const knob = s("circle", { class: "knob", cx: -16, cy: 18, r: 10 });
    const art = picture("-50 -32 100 64", "", shapes, track, knob);
    return h("label", { class: "brush repeat", title: name }, input, art, t("palette.repeat"));
  }
}
