/** The coach in a replay opened from the review: at each moment that it named, the better move is drawn. */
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
    const label = moment?.kind === "mistake" ? "Better: " : "Best now: ";
    fill(slot, advice && h("p", { class: "hint" }, h("strong", {}, label, advice.what), " ", advice.why));
    if (advice) announce(slot.textContent ?? "");
  }
  stage.addEventListener("draw", refresh, { signal });
  refresh();
}
