/** What happened, in the server's plain sentences. */
import { badge } from "../art/colors.js";
import { h } from "../lib/dom.js";
import { openDialog, toastError } from "../lib/messages.js";
import { fetchHistory } from "../lib/tables.js";

/** @import { Step, Table } from "../lib/types.js" */

/** A turn's end gets a line only when nothing was played. @param {Table} table @param {Step[]} steps */
export function logLines(table, steps) {
  return steps
    .filter(({ kind }, index) => kind !== "end" || steps[index - 1]?.kind === "roll")
    .map(({ seat, text }) => h("li", {}, badge(table.seats[seat].color), h("span", {}, text)));
}

/** The whole game, newest first. @param {Table} table */
export async function openLog(table) {
  try {
    const lines = logLines(table, (await fetchHistory(table.id)).steps).reverse();
    openDialog(
      "What happened",
      lines.length ? h("ol", { class: "plain-list log" }, lines) : h("p", {}, "Nothing yet!"),
    );
  } catch (error) {
    toastError(error);
  }
}
