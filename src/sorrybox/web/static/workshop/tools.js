/** The palette: which tool is in hand, and whether it works for all four colours at once. */
import { COLORS, emblem } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { capital, h, picture, s } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { brick } from "../maze/bricks.js";

/** @import { Color } from "../art/colors.js" */
/** @import { WallTool } from "./edits.js" */

/** @typedef {WallTool | "home" | "sorry"} Tool */

/** @type {Tool[]} */
const TOOLS = ["white", ...COLORS, "barricade", "home", "sorry", "erase"];

/** @type {Partial<Record<Tool, string>>} */
const HINTS = {
  barricade: "Tap a wall to stack a white one on it. Tap again to take it off.",
  home: "Drag a Home, or tap it and then tap its new square.",
  sorry: "Tap squares to add them to the SORRY! space or take them out.",
  erase: "Tap or drag over walls to take them away.",
};
const WALL_HINT = "Tap or drag between squares to build. Tap a wall to take it away.";

const repeating = stored("workshop-repeat", 1, true);

/** @param {Parameters<typeof picture>[2][]} shapes */
const swatch = (...shapes) => picture("-50 -32 100 64", "maze", s("rect", SWATCH_FLOOR), ...shapes);
const SWATCH_FLOOR = { class: "swatch", x: -50, y: -32, width: 100, height: 64, rx: 14 };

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
  #hint = h("p", { class: "hint soft", id: "tool-hint" }, WALL_HINT);
  #inputs = TOOLS.map((tool, index) =>
    h("input", {
      type: "radio",
      name: "tool",
      checked: tool === this.tool,
      "aria-label": tool in HINTS ? null : `${capital(tool)} wall`,
      "aria-keyshortcuts": index + 1,
      onchange: () => this.pick(index),
    }),
  );

  constructor() {
    const labels = TOOLS.map((tool, index) => {
      const name = tool === "sorry" ? "SORRY!" : capital(tool);
      return h(
        "label",
        { class: "brush", title: `${name} (${index + 1})` },
        this.#inputs[index],
        artOf(tool),
        name,
      );
    });
    const group = h("div", { role: "radiogroup", "aria-label": "Tool" }, labels);
    this.element = h(
      "div",
      { class: "palette" },
      h("div", { class: "tools" }, group, this.#switch()),
      this.#hint,
    );
  }

  /** Takes a tool by its place in the palette, if there is one. @param {number} index */
  pick(index) {
    if (!(index in TOOLS)) return;
    this.tool = TOOLS[index];
    this.#inputs[index].checked = true;
    this.#hint.textContent = HINTS[this.tool] ?? WALL_HINT;
    this.onchange();
  }

  #switch() {
    const flip = () => {
      this.repeat = input.checked;
      repeating.set(this.repeat);
      this.#hint.textContent = this.repeat
        ? "Each edit is repeated for all four colours, a quarter turn apart."
        : "Each edit changes one place only.";
      this.onchange();
    };
    const name = "All four: repeat each edit for every colour";
    const input = h("input", { type: "checkbox", role: "switch", checked: this.repeat, onchange: flip });
    input.setAttribute("aria-label", name);
    const shapes = COLORS.map((color, index) =>
      s("g", { class: color }, emblem(color, 22, index * 24 - 36, -16, "paint")),
    );
    const track = s("rect", { class: "track", x: -30, y: 4, width: 60, height: 28, rx: 14 });
    const art = picture(
      "-50 -32 100 64",
      "",
      shapes,
      track,
      s("circle", { class: "knob", cx: -16, cy: 18, r: 10 }),
    );
    return h("label", { class: "brush repeat", title: name }, input, art, "All four");
  }
}
