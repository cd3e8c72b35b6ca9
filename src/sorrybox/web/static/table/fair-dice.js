/** Why the dice can be trusted: the seed's hash, and each player's rolls beside the expected counts. */

import { badge } from "../art/colors.js";
import { diePicture } from "../art/dice.js";
import { say, t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";

/** @import { DieCounts, Table } from "../lib/types.js" */

const tenths = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  useGrouping: false,
});

/** @param {string} label @param {string} hex */
const code = (label, hex) => h("p", { class: "hash" }, h("strong", {}, label), h("code", {}, hex));

/** @param {Table} table */
export function diceProof({ dice: { commitment, seed } }) {
  if (!commitment) return h("p", { class: "soft" }, t("fair_dice.unchecked"));
  const story = seed ? t("fair_dice.revealed") : t("fair_dice.secret");
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "soft" }, story),
    code(t("fair_dice.fingerprint"), commitment),
    seed && code(t("fair_dice.seed"), seed),
  );
}

/** One die's faces as bars, with a line across each where the expected count is. @param {DieCounts} counts */
function chart({ die, throws, faces }) {
  const most = Math.max(1, ...faces.flatMap(({ count, expected }) => [count, expected]));
  const columns = faces.map(({ face, count, expected }) => {
    const bar = h("div", { class: "roll-bar" });
    bar.style.setProperty("--rolled", String(count / most));
    bar.style.setProperty("--expected", String(expected / most));
    const shown = Number(face) || face;
    const art =
      die === "claw"
        ? t("fair_dice.outcome", { face })
        : diePicture(die === "regular" ? "white" : die, shown);
    const usual = tenths.format(expected);
    const label = t("fair_dice.face", { face, rolled: count, expected: usual });
    const column = [h("strong", {}, count), bar, art, h("small", {}, usual)];
    return h("div", { role: "img", "aria-label": label, title: label }, column);
  });
  const caption = h("figcaption", { class: "soft" }, t(`fair_dice.throws.${die}`, { count: throws }));
  return h("figure", { class: "rolls" }, caption, h("div", {}, columns));
}

/** @param {Table} table @param {DieCounts[][]} seats */
export function rollCharts(table, seats) {
  const sections = seats.map((dice, index) => {
    const { name, color } = table.seats[index];
    const charts = dice.filter(({ throws }) => throws).map(chart);
    const body = charts.length ? charts : h("p", { class: "soft" }, t("fair_dice.none"));
    return h(
      "section",
      { class: `roller ${color}` },
      h("h3", {}, badge(color), h("bdi", {}, say(name))),
      body,
    );
  });
  const legend = t("fair_dice.legend");
  return [h("p", { class: "soft" }, legend), ...sections];
}
