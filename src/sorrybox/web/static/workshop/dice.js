/** The faces of both dice and the Claw's odds, for matching a real box or bending the game. */

import { diePicture } from "../art/dice.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { openDialog } from "../lib/messages.js";
import { button, iconButton } from "../lib/widgets.js";
import { percent } from "./verdict.js";

/** @import { UBuildDice, Kit } from "../lib/types.js" */
/** @typedef {(dice: Partial<UBuildDice>, gesture: unknown) => void} Change all changes in one dialog are one gesture */

/**
 * One die's faces, each a picture with a menu over it.
 * @template {string | number} Face
 * @param {"blue" | "red"} color
 * @param {Face[]} first the faces that it has
 * @param {{choices: Face[], most: number, change: (faces: Face[]) => void}} how
 */
function dieEditor(color, first, { choices, most, change }) {
  let faces = first;
  const list = h("div", { class: "faces" });
  const fewer = iconButton("minus", t("dice_editor.fewer", { color }), () => resize(faces.slice(0, -1)), "");
  const more = iconButton("plus", t("dice_editor.more", { color }), () => resize([...faces, choices[0]]), "");

  /** @param {Face} face @param {number} index */
  function faceMenu(face, index) {
    const options = choices.map((each) =>
      h("option", { selected: each === face }, t("dice_editor.face", { face: each })),
    );
    const label = t("dice_editor.face_of", { number: index + 1, color });
    const menu = h("select", { "aria-label": label }, options);
    menu.addEventListener("change", () => {
      faces = faces.map((each, at) => (at === index ? choices[menu.selectedIndex] : each));
      menu.nextElementSibling?.replaceWith(diePicture(color, faces[index]));
      change(faces);
    });
    return h("span", { class: "face" }, menu, diePicture(color, face));
  }

  /** @param {Face[]} next */
  function resize(next) {
    if (!next.length || next.length > most) return;
    faces = next;
    fill(list, faces.map(faceMenu));
    fewer.setAttribute("aria-disabled", String(faces.length === 1));
    more.setAttribute("aria-disabled", String(faces.length === most));
    change(faces);
  }

  resize(first);
  const title = h("h3", {}, t("dice_editor.die", { color }));
  return h("section", { class: "die-editor" }, title, fewer, more, list);
}

/** @param {() => UBuildDice} current @param {Change} changed @param {Kit} kit */
function openDice(current, changed, { dice: usual, limits, red_faces }) {
  const [content, gesture] = [h("div", { class: "stack" }), Symbol()];
  const change = (/** @type {Partial<UBuildDice>} */ dice) => changed(dice, gesture);

  function draw() {
    const { blue_die, red_die, claw_chance } = current();
    const pips = Array.from({ length: limits.pips }, (_, index) => index + 1);
    const most = limits.faces;
    const odds = h("span", {}, percent(claw_chance));
    const slider = h("input", { type: "range", min: 0, max: 100, value: Math.round(claw_chance * 100) });
    slider.addEventListener("input", () => {
      change({ claw_chance: slider.valueAsNumber / 100 });
      odds.textContent = percent(slider.valueAsNumber / 100);
    });
    fill(
      content,
      dieEditor("blue", blue_die, { choices: pips, most, change: (blue_die) => change({ blue_die }) }),
      dieEditor("red", red_die, { choices: red_faces, most, change: (red_die) => change({ red_die }) }),
      h("label", { class: "odds" }, h("strong", {}, parts("dice_editor.odds", { odds })), slider),
    );
  }

  function reset() {
    change(usual);
    draw();
  }

  draw();
  const done = button(t("dice_editor.done"), () => dialog.close(), { kind: "primary" });
  const dialog = openDialog(
    t("dice_editor.title"),
    h("p", { class: "soft" }, t("dice_editor.how")),
    content,
    h("div", { class: "row" }, done, button(t("dice_editor.reset"), reset)),
  );
}

/** @param {"blue" | "red"} color @param {(string | number)[]} faces */
const facesOf = (color, faces) =>
  h("span", { class: "faces" }, ...faces.map((face) => diePicture(color, face)));

/** A button that opens some dice, and shows them whenever it is drawn. @param {() => UBuildDice} current @param {Change} changed @param {Kit} kit */
export function diceButton(current, changed, kit) {
  const element = button("", () => openDice(current, changed, kit), { kind: "dice-summary" });
  function draw() {
    const { blue_die, red_die, claw_chance } = current();
    const holds = h("small", {}, t("dice_editor.holds", { chance: claw_chance }));
    const words = h("span", {}, h("strong", {}, t("dice_editor.title")), " ", holds);
    fill(element, words, facesOf("blue", blue_die), facesOf("red", red_die));
  }
  return { element, draw };
}
