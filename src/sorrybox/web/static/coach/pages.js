/** Advice as pages to read one at a time, each with its own drawing. */
import { icon } from "../art/icons.js";
import { paragraph, say, t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { speaks } from "../lib/speech.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Advice, Details, Line, Nudge } from "../lib/types.js" */
/** @import { Marks } from "./marks.js" */
/**
 * @typedef {object} Page
 * @property {string} label of the button that leads to it
 * @property {Child[]} words
 * @property {string} spoken
 * @property {Details[]} actions drawn as advice
 * @property {Marks} marks
 */

/** The characters that a small phone has room for, and those that are never worth a page of their own. */
const [ONE_PAGE, FEW_WORDS] = [115, 32];

/** A voice goes with the drawing, but a screen reader needs the squares' names. @param {Line} line @param {string[]} names */
const heard = ({ caption, what }, names) => say(speaks() ? caption : what, names);

/** @param {string} name */
export const trickBadge = (name) => [h("span", { class: "trick" }, icon("sparkle"), name), " "];

/** @param {string} heading @param {string} text @returns {Page} */
export const plainPage = (heading, text) => ({
  label: t("hints.button"),
  words: [h("strong", {}, heading), " ", text],
  spoken: paragraph(heading, text),
  actions: [],
  marks: {},
});

/** @param {Nudge} nudge @param {string[]} names @returns {Page} */
export const nudgePage = ({ text, piece, routes }, names) => ({
  ...plainPage(say(text, names), ""),
  marks: { piece, routes },
});

/**
 * The good turn, and then each reason by itself, so that one route is drawn at a time. A short one needs no page.
 * @param {Advice} advice
 * @param {string[]} names
 * @param {string} [heading] in place of what to do
 * @returns {Page[]}
 */
export function advicePages(advice, names, heading) {
  const { actions, points } = advice;
  const [trick, what] = [advice.trick && say(advice.trick), heading ?? say(advice.caption, names)];
  const first = say(points[0].text, names);
  const isShort = first.length <= FEW_WORDS || paragraph(trick, what, first).length <= ONE_PAGE;
  const [told, rest] = isShort ? [points[0], points.slice(1)] : [null, points];
  const why = told && first;
  const turn = {
    label: t("hints.show"),
    words: [trick && trickBadge(trick), h("strong", {}, what), " ", why],
    spoken: paragraph(trick && t("hints.trick", { trick }), heading, heard(advice, names), why),
    actions,
    marks: { routes: told?.routes, piece: actions[0] },
  };
  const reasons = rest.map(({ text, routes }, index) => ({
    label: index || told ? t("hints.and") : t("hints.why"),
    words: [say(text, names)],
    spoken: say(text, names),
    // A rival's way is changed by the red die alone.
    actions: actions.filter(
      (action) => action.kind !== "move" || routes.every(({ color }) => color === action.color),
    ),
    marks: { routes },
  }));
  return [turn, ...reasons];
}

/** The worse turn beside the good one, and why not. @param {Advice} advice @param {Line} worse @param {string[]} names @param {string} heading @returns {Page} */
export function worsePage({ actions }, worse, names, heading) {
  const why = say(worse.why, names);
  return {
    label: t("hints.why_not"),
    words: [h("span", { class: "swatch" }), h("strong", {}, heading), " ", why],
    spoken: paragraph(heading, speaks() ? null : say(worse.what, names), why),
    actions,
    marks: { routes: worse.points[0].routes, worse: worse.actions },
  };
}

/**
 * A page's words, with a button that turns to the next if there is more than one.
 * @param {Page[]} pages
 * @param {number} number
 * @param {() => void} turn
 */
export function pageElement(pages, number, turn) {
  const next = (number + 1) % pages.length;
  const more =
    next !== number &&
    h("button", { type: "button", class: "button more", onclick: turn }, pages[next].label);
  return h("p", { class: "hint" }, more, ...pages[number].words);
}
