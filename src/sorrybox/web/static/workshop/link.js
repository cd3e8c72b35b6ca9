/** A draft as the query of a link. All of it is in the address's fragment, so no server needs to keep it. */

import { COLORS } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { isDraft } from "./drafts.js";

/** @import { Draft } from "../lib/types.js" */

const VERSION = "1";
// Twice what the white walls of the fullest board take.
const LONGEST_PART = 2000;
const DICE = /^(\d+(?:\.\d+)*)_([a-z]+(?:\.[a-z]+)*)_(\d(?:\.\d+)?(?:e-\d+)?)$/;

/** @param {string[]} places */
const packed = (places) => places.join("").replaceAll("-", "");

/** @param {string} text */
const squaresIn = (text) => text.match(/.{1,2}/gs) ?? [];

/** @param {string} text */
const slotsIn = (text) =>
  (text.match(/.{1,4}/gs) ?? []).map((slot) => `${slot.slice(0, 2)}-${slot.slice(2)}`);

/** @param {string} page the page's address @param {Draft} draft */
export function linkTo(page, { maze, blue_die, red_die, claw_chance }) {
  const query = new URLSearchParams([
    ["v", VERSION],
    ["name", maze.name ?? ""],
    ["size", String(maze.size)],
    ["sorry", packed(maze.sorry)],
    ["white", packed(maze.white)],
    ...COLORS.map((color) => [color, packed([maze[color].home, ...maze[color].walls])]),
    ["dice", [blue_die.join("."), red_die.join("."), claw_chance].join("_")],
    // Last, so that a link which a chat cut short is noticed.
    ["end", VERSION],
  ]);
  return `${page}#/workshop?${query}`;
}

/** Throws an error that can be shown as it is. @param {URLSearchParams} query @returns {Draft} */
export function readLink(query) {
  const part = (/** @type {string} */ key) => query.get(key) ?? "";
  const damaged = new Error(t("sharing.link_damaged"));
  if ([...query.values()].some(({ length }) => length > LONGEST_PART)) throw damaged;
  if (Number(part("v")) > Number(VERSION)) throw new Error(t("sharing.link_too_new"));
  // A sentence's last mark is often taken into a link that ends it.
  const isWhole = part("v") === VERSION && part("end").replace(/[.,;:!)\]>"']{1,3}$/, "") === VERSION;
  const [, blue, red, claw] = DICE.exec(part("dice")) ?? [];
  if (!isWhole || !blue || !/^\d$/.test(part("size"))) throw damaged;
  const corners = COLORS.map((color) => [
    color,
    { home: part(color).slice(0, 2), walls: slotsIn(part(color).slice(2)) },
  ]);
  const draft = {
    maze: {
      name: part("name"),
      size: Number(part("size")),
      sorry: squaresIn(part("sorry")),
      white: slotsIn(part("white")),
      ...Object.fromEntries(corners),
    },
    blue_die: blue.split(".").map(Number),
    red_die: red.split("."),
    claw_chance: Number(claw),
  };
  if (draft.blue_die.every(Number.isSafeInteger) && isDraft(draft)) return draft;
  throw damaged;
}
