/** The set-up screen's choice of maze. */

import { extend } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { button } from "../lib/widgets.js";
import { mazePicture } from "../maze/drawing.js";
import { chooseDesign, chosenDesign } from "./design.js";

/** @import { Design, UBuildDice, UBuildOptions } from "../lib/types.js" */

/** @param {Design} design */
export const nameOf = ({ maze }) => t("mazes.name", { name: maze.name || t("mazes.unnamed") });

/**
 * A maze as a button, for a list with the class `maze-options`.
 * @param {Design} design
 * @param {Design} chosen
 * @param {(design: Design) => void} choose
 */
export function mazeOption(design, chosen, choose) {
  const size = t("mazes.size", { size: design.maze.size });
  const caption = h("small", { class: "soft", "aria-hidden": "true" }, size);
  const option = button(
    [mazePicture(design.maze), h("span", { class: "maze-title" }, nameOf(design)), caption],
    () => choose(design),
  );
  option.title = t("mazes.named", { name: nameOf(design), size: design.maze.size });
  option.setAttribute("aria-pressed", String(JSON.stringify(design.maze) === JSON.stringify(chosen.maze)));
  return option;
}

/** Where a design's dice differ from others. @param {Design} design @param {UBuildDice} usual */
export function diceLines({ blue_die, red_die, claw_chance = NaN }, usual) {
  const differs = (/** @type {unknown[] | undefined} */ a, /** @type {unknown[]} */ b) =>
    Boolean(a) && `${a}` !== `${b}`;
  return [
    differs(blue_die, usual.blue_die) && t("mazes.blue_die", { faces: blue_die?.join(" ") }),
    differs(red_die, usual.red_die) &&
      t("mazes.red_die", { faces: red_die?.map((face) => t(`rolled.${face}`)).join(" ") }),
    claw_chance >= 0 && claw_chance !== usual.claw_chance && t("mazes.claw", { chance: claw_chance }),
  ];
}

/** The maze's size, and whatever else differs from the standard game. @param {Design} design @param {UBuildOptions} usual */
function particulars(design, usual) {
  const lines = [t("mazes.size", { size: design.maze.size }), ...diceLines(design, usual)];
  return lines.map((line) => line && h("p", { class: "soft" }, line));
}

/** @param {UBuildOptions} usual the standard game's options @param {() => void} changed @param {AbortSignal} signal */
export function mazeChooser(usual, changed, signal) {
  const standard = { maze: usual.maze };
  const [thumbnail, words] = [h("div"), h("div")];
  const current = () => chosenDesign() ?? standard;

  function refresh() {
    const design = current();
    fill(thumbnail, mazePicture(design.maze));
    fill(words, h("strong", { class: "maze-title" }, nameOf(design)), particulars(design, usual));
  }

  function open() {
    /** @param {Design} design */
    function choose(design) {
      chooseDesign(design === standard ? null : design);
      dialog.close();
      refresh();
      changed();
    }
    const build = h("a", { class: "button", href: "#/workshop" }, t("mazes.build"));
    const dialog = openDialog(t("mazes.choose"), build);
    const chosen = current();
    build.before(
      h("div", { class: "maze-options" }, mazeOption(standard, chosen, choose)),
      extend("mazes", { chosen, choose }, closing(dialog)),
    );
  }

  refresh();
  addEventListener("storage", refresh, { signal }); // Another tab may keep or delete the chosen maze.
  return h("div", { class: "chosen-maze" }, thumbnail, words, button(t("mazes.change"), open));
}
