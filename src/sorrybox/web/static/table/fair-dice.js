/** Why the dice can be trusted: the seed's hash, and each player's rolls beside the expected counts. */
import { badge } from "../art/colors.js";
import { diePicture } from "../art/dice.js";
import { capital, count, h } from "../lib/dom.js";

/** @import { DieCounts, Table } from "../lib/types.js" */

const DIE_NAMES = { regular: "Dice", blue: "Blue die", red: "Red die", claw: "The Claw" };

/** @param {string} label @param {string} hex */
const code = (label, hex) => h("p", { class: "hash" }, h("strong", {}, label), h("code", {}, hex));

/** @param {Table} table */
export function diceProof({ dice: { commitment, seed } }) {
  if (!commitment)
    return h("p", { class: "soft" }, "This game came from a record whose rolls can't be checked.");
  const story = seed
    ? "Every roll followed from this seed, fixed before the game. To check them all, download the record and run “sorrybox replay” on it."
    : "Every roll follows from a secret seed that is already fixed. Here is its fingerprint; the seed is revealed at the end.";
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "soft" }, story),
    code("Dice fingerprint", commitment),
    seed && code("Seed", seed),
  );
}

/** One die's faces as bars, with a line across each where the expected count is. @param {DieCounts} counts */
function chart({ die, throws, faces }) {
  const most = Math.max(1, ...faces.flatMap(({ count, expected }) => [count, expected]));
  const columns = faces.map(({ face, count, expected }) => {
    const bar = h("div", { class: "roll-bar" });
    bar.style.setProperty("--rolled", String(count / most));
    bar.style.setProperty("--expected", String(expected / most));
    const shown = /^\d+$/.test(String(face)) ? Number(face) : face;
    const art = die === "claw" ? capital(String(face)) : diePicture(die === "regular" ? "white" : die, shown);
    const label = `${face}: ${count}, expected ${expected.toFixed(1)}`;
    const column = [h("strong", {}, count), bar, art, h("small", {}, expected.toFixed(1))];
    return h("div", { role: "img", "aria-label": label, title: label }, column);
  });
  const caption = h(
    "figcaption",
    { class: "soft" },
    `${DIE_NAMES[die]}, ${count(throws, die === "claw" ? "go" : "roll", die === "claw" ? "goes" : "rolls")}`,
  );
  return h("figure", { class: "rolls" }, caption, h("div", {}, columns));
}

/** @param {Table} table @param {{dice: DieCounts[]}[]} seats */
export function rollCharts(table, seats) {
  const sections = seats.map(({ dice }, index) => {
    const { name, color } = table.seats[index];
    const charts = dice.filter(({ throws }) => throws).map(chart);
    const body = charts.length ? charts : h("p", { class: "soft" }, "No rolls.");
    return h("section", { class: `roller ${color}` }, h("h3", {}, badge(color), h("bdi", {}, name)), body);
  });
  const legend =
    "Bars show what was rolled. The line and the small number show what fair dice give on average.";
  return [h("p", { class: "soft" }, legend), ...sections];
}
