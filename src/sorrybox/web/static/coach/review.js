/** The review on the end screen: was it the dice, or the play? */

import { badge } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { namesOf, parts, say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { readOut } from "../lib/speech.js";
import { call } from "../lib/transport.js";
import { chart } from "./chart.js";
import { points } from "./numbers.js";
import { trickBadge } from "./pages.js";

/** @import { Session } from "../table/session.js" */
/** @import { ReviewReport, Table, TurningPoint } from "../lib/types.js" */

/** The review, once the styles to show it are in too. @param {string} id */
export async function fetchReview(id) {
  const [review] = await Promise.all([call("review", { table: id }), loadStyles("coach/coach.css")]);
  return review;
}

/** @param {ReviewReport} review @param {string[]} names */
function totals({ players }, names) {
  const heads = [
    t("debrief.player"),
    t("debrief.good_turns"),
    t("debrief.luck"),
    t("debrief.thrown_away"),
    t("debrief.gifts"),
  ];
  const rows = players.map(({ color, choices, good_choices, luck, thrown_away, gifts }, seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, badge(color), h("bdi", {}, names[seat]))),
      h("td", {}, choices ? t("debrief.out_of", { good: good_choices, all: choices }) : "–"),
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

/** What was played, and for a mistake what came of it. @param {TurningPoint} moment @param {string[]} names */
const gist = ({ kind, text, advice }, names) =>
  say(
    { key: "paragraph", facts: { sentences: kind === "mistake" ? [text, advice?.instead?.why] : [text] } },
    names,
  );

/** @param {TurningPoint[]} moments @param {Table} table @param {boolean} numbered */
function links(moments, table, numbered) {
  const [{ id, seats }, names] = [table, namesOf(table)];
  const items = moments.map((moment, index) => {
    const { kind, turn, step, seat, change, title, advice } = moment;
    const { color } = seats[seat];
    const name = h("bdi", {}, names[seat]);
    const facts = { turn, change: points(change), name, text: gist(moment, names) };
    const story = kind === "best" ? parts("debrief.best", facts) : parts("debrief.moment", facts);
    const trick = kind === "best" && advice?.trick && trickBadge(say(advice.trick));
    const mark = kind === "best" ? icon("trophy") : badge(color);
    const link = h(
      "a",
      { class: `moment ${color} ${kind}`, href: `#/replay/${id}?step=${step}&coach` },
      numbered ? h("span", { class: "number" }, index + 1) : mark,
      h("span", {}, h("strong", {}, say(title, names)), trick, h("span", { class: "soft" }, story)),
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
  fill(slot, h("p", { class: "soft", role: "status" }, t("debrief.working")));
  const review = await fetchReview(table.id).finally(() => fill(slot));
  const others = review.mistakes.filter((mistake) =>
    review.turning_points.every(({ kind, step }) => kind !== mistake.kind || step !== mistake.step),
  );
  const praised = review.best_turns.filter(({ seat }) => table.seats[seat].kind !== "bot");
  readOut(say(review.verdict, names));
  slot.classList.add("review");
  fill(
    slot,
    h("p", { class: "summing-up" }, say(review.verdict, names)),
    praised.length > 0 && h("div", { class: "praise" }, links(praised, table, false)),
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
