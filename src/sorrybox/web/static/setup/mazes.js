/** The set-up screen's choice of maze. */

import { extend } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { button } from "../lib/widgets.js";
import { mazePicture } from "../maze/drawing.js";
import { chooseDesign, chosenDesign, differences } from "./design.js";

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
  const [name, { size }] = [nameOf(design), design.maze];
  const caption = h("small", { class: "soft", "aria-hidden": true }, t("mazes.size", { size }));
  const label = [mazePicture(design.maze), h("span", { class: "maze-title" }, name), caption];
  const option = button(label, () => choose(design));
  const isChosen = JSON.stringify(design.maze) === JSON.stringify(chosen.maze);
  return set(option, { title: t("mazes.named", { name, size }), "aria-pressed": isChosen });
}

/** @param {(string | false | undefined)[]} lines */
export const softLines = (...lines) => lines.filter(Boolean).map((line) => h("p", { class: "soft" }, line));

/** Where a design's dice differ from others. @param {Design} design @param {UBuildDice} usual */
export function diceLines(design, usual) {
  const { blue_die, red_die, claw_chance } = differences(design, usual);
  return softLines(
    blue_die && t("mazes.blue_die", { faces: blue_die.join(" ") }),
    red_die && t("mazes.red_die", { faces: red_die.map((face) => t(`rolled.${face}`)).join(" ") }),
    claw_chance !== undefined && t("mazes.claw", { chance: claw_chance }),
  );
}

/** @param {UBuildOptions} usual the standard game's options @param {() => void} changed @param {AbortSignal} signal */
export function mazeChooser(usual, changed, signal) {
  const standard = { maze: usual.maze };
  const [thumbnail, words] = [h("div"), h("div")];
  const current = () => chosenDesign() ?? standard;

  function refresh() {
    const design = current();
    fill(thumbnail, mazePicture(design.maze));
    const size = softLines(t("mazes.size", { size: design.maze.size }));
    fill(words, h("strong", { class: "maze-title" }, nameOf(design)), size, diceLines(design, usual));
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
