/** A report's verdict and win rates, the same wherever they are shown. */

import { badge } from "../art/colors.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, picture, s } from "../lib/dom.js";
import { follow } from "./jobs.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Design, Measuring, MeterReport, Table, WinRate } from "../lib/types.js" */

/** How far the scales tip, in degrees. */
const TILTS = { fair: 0, unsure: 0, uneven: 8, unfair: 18, endless: 18, broken: 18 };

/** @param {number} share */
export const percent = (share) => t("fairness.percent", { share });

/** @param {WinRate} rate */
export function interval({ low, high }) {
  if (percent(low) === percent(high)) return t("fairness.about", { share: high });
  return t("fairness.interval", { low: Math.round(low * 100), high });
}

/** @param {number} tilt */
function scales(tilt) {
  const drop = 8 * Math.tan((tilt * Math.PI) / 180);
  const pan = (/** @type {number} */ x, /** @type {number} */ y) => `M${x} ${y}l-3 7q3 3 6 0z`;
  const d = `M12 4v16M8 20h8M4 ${7 + drop}L20 ${7 - drop}${pan(4, 7 + drop)}${pan(20, 7 - drop)}`;
  return picture("-1 -1 26 26", "icon", s("path", { d }));
}

/**
 * Puts words in an element, beside scales that tip as far as the rating says.
 * @param {HTMLElement} element
 * @param {keyof typeof TILTS} rating
 * @param {Child} words
 */
export function showOnScales(element, rating, words) {
  element.className = `verdict ${rating}`;
  return fill(element, scales(TILTS[rating]), h("span", {}, words));
}

/** @param {HTMLElement} element */
export const showWaiting = (element) => showOnScales(element, "unsure", t("fairness.waiting"));

/** @param {HTMLElement} element @param {MeterReport} report */
export function showVerdict(element, { rating, finding }) {
  const headline = h("strong", {}, t("fairness.headline", { rating }));
  return showOnScales(element, rating, parts("fairness.verdict", { headline, finding }));
}

/** One colour's share of the wins: a bar, its 95% interval, and the band that counts as fair. */
export class RateBar {
  #name = h("span", { class: "rate-name" });
  #track = h(
    "span",
    { class: "rate-track" },
    ...["band", "share", "whisker"].map((part) => h("i", { class: part })),
  );
  #figure = h("span", { class: "figure" });

  /** @param {Color} color */
  constructor(color) {
    this.color = color;
    this.parts = [badge(color), this.#name, this.#track, this.#figure];
  }

  /** @param {MeterReport} report @param {number} full the share that fills the bar @param {string} note */
  show(report, full, note = "") {
    const rate = report.colors[this.color];
    if (!rate) return;
    const { fair_share: fair, tolerance } = report;
    for (const [name, share] of Object.entries({ ...rate, fair, tolerance }))
      this.#track.style.setProperty(`--${name}`, `${Math.min(100, (100 * share) / full)}%`);
    fill(this.#name, h("strong", {}, t("palette.color", { color: this.color })), " ", h("small", {}, note));
    const lead = h("span", { class: "unseen" }, t("fairness.before_interval"), " ");
    fill(this.#figure, h("strong", {}, percent(rate.rate)), " ", h("small", {}, lead, interval(rate)));
  }
}

/** The share that fills a bar: twice the fair one, unless someone wins more. @param {MeterReport[]} reports */
export function fullScale(...reports) {
  const most = Math.max(...reports.flatMap(({ colors }) => Object.values(colors).map(({ rate }) => rate)));
  return most > 1.9 * reports[0].fair_share ? 1 : 2 * reports[0].fair_share;
}

/** @param {MeterReport} report */
export const colorsIn = (report) => /** @type {Color[]} */ (Object.keys(report.colors));

/**
 * The verdict on a finished table's leftover maze, for its own players and options.
 * @param {HTMLElement} slot
 * @param {{table: Table, design: Design}} context
 * @param {AbortSignal} signal
 */
export async function leftoverVerdict(slot, { table, design }, signal) {
  await loadStyles("workshop/meter.css");
  const line = showWaiting(h("p"));
  slot.append(line);
  const options = { ...table.options, ...design };
  /** @param {Measuring} state */
  const show = ({ result, done }) => showVerdict(line, result).setAttribute("aria-busy", String(!done));
  await follow("measure", { options }, signal, show).catch((error) => {
    line.remove();
    throw error;
  });
}
