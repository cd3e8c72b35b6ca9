/** How to build a maze in real bricks. */
import { COLORS } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { h, picture } from "../lib/dom.js";
import { openDialog, toastError } from "../lib/messages.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { brick } from "../maze/bricks.js";
import { mazePicture } from "../maze/drawing.js";
import { nameOf } from "../setup/mazes.js";
import { playsAlike } from "../workshop/drafts.js";

/** @import { Draft, UBuildOptions } from "../lib/types.js" */

/** @param {Draft} design @param {Draft["maze"]} standard */
export const reconstructionNote = (design, standard) =>
  playsAlike(design, { ...design, maze: standard }) && h("p", { class: "aside" }, t("box.reconstruction"));

/** The walls of each colour, to lay out first and to check against. @param {Draft["maze"]} maze */
function wallList(maze) {
  const items = [...COLORS, /** @type {const} */ ("white")].map((color) => {
    const slots = color === "white" ? maze.white : maze[color].walls;
    const title = h("strong", {}, t("box.walls", { color, count: slots.length }));
    const places = slots.map((slot) => h("span", {}, slot));
    const words = h("div", {}, title, h("p", { class: "soft row" }, places));
    return slots.length > 0 && h("li", {}, picture("-46 -22 92 44", "", brick(color, false)), words);
  });
  return h("ul", { class: "plain-list stack" }, items);
}

/** @param {Draft} design */
export async function openPlan(design) {
  const defaults = await call("defaults", {}).catch(toastError);
  if (!defaults) return;
  const standard = /** @type {UBuildOptions} */ (defaults.games.ubuild.options).maze;
  const print = () =>
    import("../workshop/sharing.js").then(({ openSheet }) => openSheet(design)).catch(toastError);
  const dialog = openDialog(
    t("box.plan_of", { name: nameOf(design) }),
    mazePicture(design.maze),
    reconstructionNote(design, standard),
    wallList(design.maze),
    button(t("bench.print"), print, { icon: "print" }),
  );
  dialog.classList.add("building-plan");
}
