/** A row of the members' faces, to say who is playing. */
import { facePicture } from "../art/faces.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { memberNamed, members } from "../lib/household.js";

/**
 * @typedef {object} Picking
 * @property {() => string} chosen the name that stands now
 * @property {(name: string) => void} choose is given no name when the chosen face is tapped again
 * @property {() => string[]} [taken] names that sit elsewhere
 * @property {string} [label]
 */

await loadStyles("household/faces.css");

/** @param {{name: string, face: string}} member */
export const likeness = ({ name, face }) => [facePicture(face), h("bdi", { class: "one-line" }, name)];

/** @param {{name: string, face: string}} member @param {() => unknown} onclick */
export const faceButton = (member, onclick) =>
  h("button", { type: "button", class: "member-face", title: member.name, onclick }, likeness(member));

/** @type {WeakMap<Element, () => void>} */
const markers = new WeakMap();

const allFaces = () =>
  [...document.querySelectorAll("button")].filter((each) => each.matches(".member-face"));

/** A name that is typed or tapped in one row may be taken in the others. */
function markAll() {
  for (const row of document.querySelectorAll(".member-faces")) markers.get(row)?.();
}
addEventListener("input", markAll);

/** @param {HTMLElement} row @param {Picking} picking */
export function drawFaces(row, { chosen, choose, taken = () => [], label = t("family.who") }) {
  const family = members();
  const isChosen = (/** @type {string} */ id) => memberNamed(chosen())?.id === id;
  const buttons = family.map((member) =>
    faceButton(member, () => {
      const place = allFaces().findIndex((face) => face.matches(":focus"));
      choose(isChosen(member.id) ? "" : member.name);
      markAll();
      if (!row.isConnected) allFaces()[place]?.focus(); // The screen has drawn its rows anew.
    }),
  );
  function mark() {
    const elsewhere = taken().map((name) => memberNamed(name)?.id);
    for (const [index, { id }] of family.entries())
      set(buttons[index], {
        "aria-pressed": isChosen(id),
        disabled: !isChosen(id) && elsewhere.includes(id),
      });
  }
  const focused = [...row.children].indexOf(/** @type {Element} */ (document.activeElement));
  markers.set(row, mark);
  mark();
  fill(set(row, { "aria-label": label, hidden: !family.length }), buttons);
  buttons[focused]?.focus();
}
