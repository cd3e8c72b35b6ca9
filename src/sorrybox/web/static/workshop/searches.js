/** The two searches that the bots run for a builder: Make it fair and Surprise me. */
import { say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { announce } from "../lib/speech.js";
import { stored } from "../lib/storage.js";
import { button } from "../lib/widgets.js";
import { MazeDrawing } from "../maze/drawing.js";
import { follow } from "./jobs.js";
import { moveArrows } from "./overlays.js";
import { colorsIn, fullScale, RateBar } from "./verdict.js";

/** @import { Editor } from "./editor.js" */
/** @import { BalanceReport, Calls, Kit, MeterReport } from "../lib/types.js" */

/**
 * Runs a job behind a dialog with its progress. Closing the dialog cancels it.
 * @template {"balance" | "new_maze"} Job
 * @param {{title: string, doing: string, job: Job, request: Calls[Job]["request"]}} search
 * @param {(answer: Calls[Job]["answer"] & {result: {}}, dialog: HTMLDialogElement, content: Element) => void} finish
 */
async function search({ title, doing, job, request }, finish) {
  const progress = h("progress", { "aria-label": doing });
  const content = h("div", { class: "stack" }, h("p", {}, doing), progress);
  content.append(button(t("searches.stop"), () => dialog.close()));
  const dialog = openDialog(title, content);
  const signal = closing(dialog);
  try {
    const answer = await follow(job, request, signal, (state) => (progress.value = state.progress));
    if (answer.result) finish({ ...answer, result: answer.result }, dialog, content);
  } catch (error) {
    if (!signal.aborted) fill(content, h("p", { role: "alert" }, error instanceof Error && error.message));
  }
}

/** The name that the last surprise came with. */
const suggestedName = stored("surprise", 1, "", { thisTab: true });

/** @param {Editor} editor @param {Kit} kit */
export function surprise(editor, kit) {
  const { size } = editor.maze;
  const request = { size, seed: Math.floor(Math.random() * 1e9) };
  const doing = t("searches.building", { size });
  return search({ title: t("bench.surprise"), doing, job: "new_maze", request }, (built, dialog) => {
    const maze = { ...built.result, name: say(built.name) };
    const shelved = kit.shelf.flatMap(({ name }) => [name, t("mazes.name", { name })]);
    const untyped = ["", suggestedName.get(), ...shelved];
    if (untyped.includes(editor.maze.name?.trim() ?? "")) editor.change({ maze });
    else editor.rebuild(maze);
    suggestedName.set(maze.name);
    dialog.close();
    announce(t("searches.built", { name: editor.maze.name }));
  });
}

/** @param {string} title @param {MeterReport} report @param {number} full */
function chart(title, report, full) {
  const rows = colorsIn(report).map((color) => {
    const bar = new RateBar(color);
    bar.show(report, full);
    return h("div", { class: `rate ${color}` }, bar.parts);
  });
  return h("section", { class: "rates" }, h("h3", {}, title), rows);
}

/** @param {BalanceReport} report */
function proposal({ maze, moves, before, after }) {
  const drawing = new MazeDrawing(maze);
  drawing.top.append(...moveArrows(moves, maze.size));
  drawing.svg.setAttribute("aria-hidden", "true");
  const full = fullScale(before, after);
  const places = moves.map(({ from, to }) => t("searches.move", { from, to }));
  const charts = [chart(t("searches.before"), before, full), chart(t("searches.after"), after, full)];
  return [
    h("div", { class: "balanced" }, drawing.svg, charts),
    h("p", { class: "soft" }, t("searches.confirmed", { moves: places, games: after.games })),
  ];
}

/** @param {Editor} editor @param {Record<string, unknown>} options */
export function offerBalance(editor, options) {
  const [title, doing] = [t("bench.balance"), t("searches.balancing")];
  return search({ title, doing, job: "balance", request: { options } }, ({ result }, dialog, content) => {
    const count = result.moves.length;
    function accept() {
      editor.rebuild(result.maze);
      dialog.close();
    }
    const buttons = [
      count > 0 && button(t("searches.accept", { count }), accept, { kind: "primary" }),
      button(count ? t("searches.decline") : t("searches.ok"), () => dialog.close()),
    ];
    const words = h("p", { role: "alert" }, say(result.summary));
    fill(content, words, h("div", { class: "row" }, buttons), count > 0 && proposal(result));
    content.querySelector("button")?.focus();
  });
}
