/** The coach in a replay opened from the review: at each moment that it named, the better move is drawn. */
import { namesOf, say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { announce } from "../lib/messages.js";
import { fetchReview } from "./review.js";

/** @import { Table } from "../lib/types.js" */
/** @import { Stage } from "../table/stage.js" */

/**
 * @param {HTMLElement} slot
 * @param {{table: Table, stage: Stage, query: URLSearchParams}} context
 * @param {AbortSignal} signal
 */
export async function mount(slot, { table, stage, query }, signal) {
  if (!query.has("coach")) return;
  const { mistakes, turning_points } = await fetchReview(table.id);
  function refresh() {
    const moment = [...mistakes, ...turning_points].find(({ step }) => step === stage.shown);
    const advice = moment?.advice;
    stage.board.suggest(advice?.actions ?? []);
    if (!advice) return void fill(slot);
    const [what, why] = [advice.what, advice.why].map((message) => say(message, namesOf(table)));
    const heading = t(moment.kind === "mistake" ? "hints.better" : "hints.best", { what });
    fill(slot, h("p", { class: "hint" }, h("strong", {}, heading), " ", why));
    announce(slot.textContent ?? "");
  }
  stage.addEventListener("draw", refresh, { signal });
  refresh();
}
