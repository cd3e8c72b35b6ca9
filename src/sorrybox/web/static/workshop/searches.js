/** The two searches that the bots run for a builder: "Make it fair" and "Surprise me". */
import { fill, h } from "../lib/dom.js";
import { announce, closing, openDialog } from "../lib/messages.js";
import { button } from "../lib/widgets.js";
import { MazeDrawing } from "../maze/drawing.js";
import { moveArrows } from "./overlays.js";
import { follow } from "./requests.js";
import { colorsIn, fullScale, RateBar } from "./verdict.js";

/** @import { Maze } from "../maze/geometry.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Mending, Report } from "./types.js" */

/**
 * Runs a job behind a dialog with its progress. Closing the dialog cancels it.
 * @template Result
 * @param {{title: string, doing: string, job: "mendings" | "surprises", body: object}} search
 * @param {(result: Result, dialog: HTMLDialogElement, content: Element) => void} finish
 */
async function search({ title, doing, job, body }, finish) {
  const progress = h("progress", { "aria-label": doing });
  const content = h("div", { class: "stack" }, h("p", {}, doing), progress);
  content.append(button("Stop", () => dialog.close()));
  const dialog = openDialog(title, content);
  const signal = closing(dialog);
  try {
    finish(await follow(job, body, signal, (state) => (progress.value = state.progress)), dialog, content);
  } catch (error) {
    if (!signal.aborted) fill(content, h("p", { role: "alert" }, error instanceof Error && error.message));
  }
}

/** @param {Editor} editor */
export function surprise(editor) {
  const { size } = editor.maze;
  const body = { size, seed: Math.floor(Math.random() * 1e9) };
  const doing = `Building ${size} by ${size} mazes, and playing them to find a fair one…`;
  return search(
    { title: "Surprise me", doing, job: "surprises", body },
    (/** @type {Maze} */ maze, dialog) => {
      editor.change({ maze });
      dialog.close();
      announce(`Here is a new maze, ${maze.name}.`);
    },
  );
}

/** @param {string} title @param {Report} report @param {number} full */
function chart(title, report, full) {
  const rows = colorsIn(report).map((color) => {
    const bar = new RateBar(color);
    bar.show(report, full);
    return h("div", { class: `rate ${color}` }, bar.parts);
  });
  return h("section", { class: "rates" }, h("h3", {}, title), rows);
}

/** @param {Mending} mending */
function proposal({ maze, moves, before, after }) {
  const drawing = new MazeDrawing(maze);
  drawing.top.append(...moveArrows(moves, maze.size));
  drawing.svg.setAttribute("aria-hidden", "true");
  const full = fullScale(before, after);
  const places = moves.map(({ from, to }) => `${from} to ${to}`).join(", ");
  return [
    h("div", { class: "mending" }, drawing.svg, chart("Now", before, full), chart("After", after, full)),
    h("p", { class: "soft" }, `${places}. Confirmed on ${after.games.toLocaleString("en")} fresh games.`),
  ];
}

/** @param {Editor} editor @param {object} options */
export function makeItFair(editor, options) {
  const doing = "Trying white-wall moves, and playing each to see which helps most…";
  const asked = /** @type {const} */ ({ title: "Make it fair", doing, job: "mendings", body: { options } });
  return search(asked, (/** @type {Mending} */ mending, dialog, content) => {
    const { moves, maze, summary } = mending;
    const accept = () => {
      editor.rebuild(maze);
      dialog.close();
    };
    const buttons = [
      ...(moves.length
        ? [button(`Move the ${moves[1] ? "walls" : "wall"}`, accept, { kind: "primary" })]
        : []),
      button(moves.length ? "Leave it" : "OK", () => dialog.close()),
    ];
    const words = h("p", { role: "alert" }, summary);
    fill(content, words, h("div", { class: "row" }, buttons), moves.length > 0 && proposal(mending));
    buttons[0].focus();
  });
}
