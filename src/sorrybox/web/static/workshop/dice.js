/** The faces of both dice and the Claw's odds, for matching a real box or bending the game. */
import { diePicture } from "../art/dice.js";
import { fill, h } from "../lib/dom.js";
import { openDialog } from "../lib/messages.js";
import { button, iconButton } from "../lib/widgets.js";
import { percent } from "./verdict.js";

/** @import { Editor } from "./editor.js" */
/** @import { Dice, Kit } from "./types.js" */

/** @type {Record<string, string>} */
const FACE_NAMES = { wall: "WALL", claw: "CLAW", ignore: "IGNORE WALLS" };

/** @param {string | number} face */
const faceName = (face) => FACE_NAMES[face] ?? String(face);

/**
 * One die's faces, each a picture with a menu over it.
 * @template {string | number} Face
 * @param {"blue" | "red"} body
 * @param {Face[]} first the faces that it has
 * @param {{choices: Face[], most: number, change: (faces: Face[]) => void}} how
 */
function dieEditor(body, first, { choices, most, change }) {
  let faces = first;
  const list = h("div", { class: "faces" });
  const fewer = iconButton("minus", `One ${body} face fewer`, () => resize(faces.slice(0, -1)), "");
  const more = iconButton("plus", `One ${body} face more`, () => resize([...faces, choices[0]]), "");

  /** @param {Face} face @param {number} index */
  function faceMenu(face, index) {
    const options = choices.map((each) => h("option", { selected: each === face }, faceName(each)));
    const menu = h("select", { "aria-label": `Face ${index + 1} of the ${body} die` }, options);
    menu.addEventListener("change", () => {
      faces = faces.with(index, choices[menu.selectedIndex]);
      menu.nextElementSibling?.replaceWith(diePicture(body, faces[index]));
      change(faces);
    });
    return h("span", { class: "face" }, menu, diePicture(body, face));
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
  const title = h("h3", {}, body === "blue" ? "Blue die" : "Red die");
  return h("section", { class: "die-editor" }, title, fewer, more, list);
}

/** @param {Editor} editor @param {Kit} kit */
export function openDice(editor, { dice: usual, limits, red_faces }) {
  const [content, gesture] = [h("div", { class: "stack" }), Symbol()];
  const change = (/** @type {Partial<Dice>} */ dice) => editor.change(dice, gesture);

  function draw() {
    const { blue_die, red_die, claw_chance } = editor.draft;
    const pips = Array.from({ length: limits.pips }, (_, index) => index + 1);
    const most = limits.faces;
    const odds = h("span", {}, percent(claw_chance));
    const slider = h("input", { type: "range", min: 0, max: 100, value: Math.round(claw_chance * 100) });
    slider.addEventListener("input", () => {
      change({ claw_chance: slider.valueAsNumber / 100 });
      odds.textContent = `${slider.value}%`;
    });
    fill(
      content,
      dieEditor("blue", blue_die, { choices: pips, most, change: (blue_die) => change({ blue_die }) }),
      dieEditor("red", red_die, { choices: red_faces, most, change: (red_die) => change({ red_die }) }),
      h("label", { class: "odds" }, h("strong", {}, "The Claw holds ", odds, " of the time"), slider),
    );
  }

  function reset() {
    change(usual);
    draw();
  }

  draw();
  const done = button("Done", () => dialog.close(), { kind: "primary" });
  const dialog = openDialog(
    "Dice and Claw",
    h("p", { class: "soft" }, "Tap a face to change it. If you own the real box, copy its dice here."),
    content,
    h("div", { class: "row" }, done, button("Back to the usual", reset)),
  );
}

/** A button that shows the draft's dice and opens them. @param {Editor} editor @param {Kit} kit */
export function diceButton(editor, kit) {
  const element = button("", () => openDice(editor, kit), { kind: "dice-summary" });
  editor.watch(() => {
    const { blue_die, red_die, claw_chance } = editor.draft;
    const words = h(
      "span",
      {},
      h("strong", {}, "Dice and Claw"),
      " ",
      h("small", {}, `holds ${percent(claw_chance)}`),
    );
    const blue = h(
      "span",
      { class: "faces" },
      blue_die.map((face) => diePicture("blue", face)),
    );
    fill(
      element,
      words,
      blue,
      h(
        "span",
        { class: "faces" },
        red_die.map((face) => diePicture("red", face)),
      ),
    );
  });
  return element;
}
