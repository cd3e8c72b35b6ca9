/** What happened, in plain sentences. */

import { badge } from "../art/colors.js";
import { namesOf, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { openDialog, toastError } from "../lib/messages.js";
import { fetchHistory } from "../lib/tables.js";
import { stepInWords } from "./told.js";

/** @import { Seat, Step } from "../lib/types.js" */

/** A turn's end gets a line only when nothing was played. @param {Seat[]} seats @param {Step[]} steps */
export function logLines(seats, steps) {
  const names = namesOf({ seats });
  return steps
    .filter(({ details }, index) => details.kind !== "end" || steps[index - 1]?.details.kind === "roll")
    .map((step) =>
      h("li", {}, badge(seats[step.details.seat].color), h("span", {}, stepInWords(step, names))),
    );
}

/** A table's whole game, newest first. @param {string} id @param {Seat[]} seats */
export async function openLog(id, seats) {
  // Opened before its lines arrive, so that no turn passes meanwhile.
  const place = h("div");
  const dialog = openDialog(t("page.log"), place);
  try {
    const lines = logLines(seats, (await fetchHistory(id)).steps).reverse();
    fill(place, lines.length ? h("ol", { class: "plain-list log" }, lines) : h("p", {}, t("page.log_empty")));
  } catch (error) {
    dialog.close();
    toastError(error);
  }
}
