/** A report's verdict and win rates, the same wherever they are shown. */
import { badge } from "../art/colors.js";
import { capital, fill, h, loadStyles, picture, s } from "../lib/dom.js";
import { follow } from "./requests.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Design, Table } from "../lib/types.js" */
/** @import { Rate, Report } from "./types.js" */

/** How far the scales tip, in degrees. */
const TILTS = { fair: 0, unsure: 0, uneven: 8, unfair: 18, endless: 18, broken: 18 };

export const WAITING = /** @type {const} */ ({
  rating: "unsure",
  verdict: "Is it fair? Bots are trying it out…",
});

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {Rate} rate */
export const interval = ({ low, high }) => `${Math.round(low * 100)} to ${percent(high)}`;

/** @param {number} tilt */
function scales(tilt) {
  const drop = 8 * Math.tan((tilt * Math.PI) / 180);
  const pan = (/** @type {number} */ x, /** @type {number} */ y) => `M${x} ${y}l-3 7q3 3 6 0z`;
  const d = `M12 4v16M8 20h8M4 ${7 + drop}L20 ${7 - drop}${pan(4, 7 + drop)}${pan(20, 7 - drop)}`;
  return picture("-1 -1 26 26", "icon", s("path", { d }));
}

/**
 * Puts a verdict in an element, with the words before its colon in bold.
 * @param {HTMLElement} element
 * @param {{rating: keyof typeof TILTS, verdict: string}} report
 */
export function showVerdict(element, { rating, verdict }) {
  const cut = verdict.indexOf(":") + 1;
  element.className = `verdict ${rating}`;
  const words = h("span", {}, h("strong", {}, verdict.slice(0, cut)), verdict.slice(cut));
  return fill(element, scales(TILTS[rating]), words);
}

/** One colour's share of the wins: a bar, its 95% interval, and the band that counts as fair. */
export class RateBar {
  #name;
  #track = h(
    "span",
    { class: "rate-track" },
    ["band", "share", "whisker"].map((part) => h("i", { class: part })),
  );
  #figure = h("span", { class: "figure" });

  /** @param {Color} color */
  constructor(color) {
    this.color = color;
    this.#name = h("span", { class: "rate-name" });
    this.parts = [badge(color), this.#name, this.#track, this.#figure];
  }

  /** @param {Report} report @param {number} full the share that fills the bar @param {string} note */
  show(report, full, note = "") {
    const rate = report.colors[this.color];
    if (!rate) return;
    const { fair_share: fair, tolerance } = report;
    for (const [name, share] of Object.entries({ ...rate, fair, tolerance }))
      this.#track.style.setProperty(`--${name}`, `${Math.min(100, (100 * share) / full)}%`);
    fill(this.#name, h("strong", {}, capital(this.color)), " ", h("small", {}, note));
    const sure = h("small", {}, h("span", { class: "unseen" }, "of the wins, 95% interval "), interval(rate));
    fill(this.#figure, h("strong", {}, percent(rate.rate)), " ", sure);
  }
}

/** The share that fills a bar: twice the fair one, unless someone wins more. @param {Report[]} reports */
export function fullScale(...reports) {
  const most = Math.max(...reports.flatMap(({ colors }) => Object.values(colors).map(({ rate }) => rate)));
  return most > 1.9 * reports[0].fair_share ? 1 : 2 * reports[0].fair_share;
}

/** @param {Report} report */
export const colorsIn = (report) => /** @type {Color[]} */ (Object.keys(report.colors));

/**
 * The verdict on a finished table's leftover maze, for its own players and options.
 * @param {HTMLElement} slot
 * @param {{table: Table, design: Design}} context
 * @param {AbortSignal} signal
 */
export async function leftoverVerdict(slot, { table, design }, signal) {
  await loadStyles("workshop/meter.css");
  const line = showVerdict(h("p"), WAITING);
  slot.append(line);
  const options = { ...table.options, ...design };
  /** @param {{result: Report, done: boolean}} state */
  const show = ({ result, done }) => showVerdict(line, result).setAttribute("aria-busy", String(!done));
  await follow("measurements", { options }, signal, show).catch((error) => {
    line.remove();
    throw error;
  });
}
