/** The review on the end screen: was it the dice, or the play? */

import { badge } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { namesOf, parts, say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { call } from "../lib/transport.js";
import { chart } from "./chart.js";
import { points } from "./numbers.js";

/** @import { Session } from "../table/session.js" */
/** @import { ReviewReport, Table, TurningPoint } from "../lib/types.js" */

/** The review, once the styles to show it are in too. @param {string} id */
export async function fetchReview(id) {
  const [review] = await Promise.all([call("review", { table: id }), loadStyles("coach/coach.css")]);
  return review;
}

/** @param {ReviewReport} review @param {string[]} names */
function totals({ players }, names) {
  const heads = [t("debrief.player"), t("debrief.luck"), t("debrief.thrown_away"), t("debrief.gifts")];
  const rows = players.map(({ color, luck, thrown_away, gifts }, seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, badge(color), h("bdi", {}, names[seat]))),
      [luck, -thrown_away, gifts].map((change) => h("td", {}, points(change))),
    ),
  );
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    { class: "totals" },
    h("caption", { class: "soft" }, t("debrief.scale")),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/** @param {TurningPoint[]} moments @param {Table} table @param {boolean} numbered */
function links(moments, table, numbered) {
  const [{ id, seats }, names] = [table, namesOf(table)];
  const items = moments.map(({ turn, step, seat, change, title, text }, index) => {
    const { color } = seats[seat];
    const name = h("bdi", {}, names[seat]);
    const story = parts("debrief.moment", { turn, change: points(change), name, text: say(text, names) });
    const link = h(
      "a",
      { class: `moment ${color}`, href: `#/replay/${id}?step=${step}&coach` },
      numbered ? h("span", { class: "number" }, index + 1) : badge(color),
      h("span", {}, h("strong", {}, say(title, names)), h("span", { class: "soft" }, story)),
      icon("next"),
    );
    return h("li", {}, link);
  });
  return h("ol", { class: "plain-list stack moments" }, items);
}

/** @param {HTMLElement} slot @param {{session: Session}} context */
export async function mount(slot, { session }) {
  const { table } = session;
  const names = namesOf(table);
  const heading = h("h3", {}, t("debrief.title"));
  fill(slot, heading, h("p", { class: "soft", role: "status" }, t("debrief.working")));
  const review = await fetchReview(table.id).finally(() => fill(slot, heading));
  const others = review.mistakes.filter((mistake) =>
    review.turning_points.every(({ kind, step }) => kind !== mistake.kind || step !== mistake.step),
  );
  slot.classList.add("review");
  fill(
    slot,
    heading,
    h("p", { class: "verdict" }, say(review.verdict, names)),
    chart(review, names),
    totals(review, names),
    h("h3", {}, t("debrief.turning_points")),
    links(review.turning_points, table, true),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("debrief.more", { count: others.length })),
        links(others, table, false),
      ),
  );
}
