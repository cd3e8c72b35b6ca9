/** The review on the end screen: was it the dice, or the play? */
import { badge } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { api } from "../lib/api.js";
import { count, fill, h, loadStyles } from "../lib/dom.js";
import { tablePath } from "../lib/tables.js";
import { chart } from "./chart.js";
import { points } from "./numbers.js";

/** @import { Session } from "../table/session.js" */
/** @import { Moment, Review } from "./types.js" */

/** The review, once the styles to show it are in too. @param {string} id @returns {Promise<Review>} */
export async function fetchReview(id) {
  const [review] = await Promise.all([api("GET", `${tablePath(id)}/review`), loadStyles("coach/coach.css")]);
  return review;
}

/** @param {Review} review */
function totals({ players }) {
  const heads = ["Player", "Luck", "Thrown away", "Given by others"];
  const rows = players.map(({ name, color, luck, thrown_away, gifts }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, badge(color), h("bdi", {}, name))),
      [luck, -thrown_away, gifts].map((change) => h("td", {}, points(change))),
    ),
  );
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    { class: "totals" },
    h("caption", { class: "soft" }, "Points of chance, out of 100."),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/** @param {Moment[]} moments @param {Review} review @param {string} id @param {boolean} numbered */
function links(moments, { players }, id, numbered) {
  const items = moments.map(({ turn, step, seat, change, title, text }, index) => {
    const { name, color } = players[seat];
    const swing = [`Turn ${turn}, ${points(change)} for `, h("bdi", {}, name), ". "];
    const link = h(
      "a",
      { class: `moment ${color}`, href: `#/replay/${id}?step=${step}&coach` },
      numbered ? h("span", { class: "number" }, index + 1) : badge(color),
      h("span", {}, h("strong", {}, title), h("span", { class: "soft" }, swing, text)),
      icon("next"),
    );
    return h("li", {}, link);
  });
  return h("ol", { class: "plain-list stack moments" }, items);
}

/** @param {HTMLElement} slot @param {{session: Session}} context */
export async function mount(slot, { session }) {
  const { id } = session.table;
  const heading = h("h3", {}, "Luck or skill?");
  fill(slot, heading, h("p", { class: "soft", role: "status" }, "Looking at every turn…"));
  const review = await fetchReview(id).finally(() => fill(slot, heading));
  const others = review.mistakes.filter((mistake) =>
    review.turning_points.every(({ kind, step }) => kind !== mistake.kind || step !== mistake.step),
  );
  slot.classList.add("review");
  fill(
    slot,
    heading,
    h("p", { class: "verdict" }, review.verdict),
    chart(review),
    totals(review),
    h("h3", {}, "Turning points"),
    links(review.turning_points, review, id, true),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${count(others.length, "more turn")} to learn from`),
        links(others, review, id, false),
      ),
  );
}
