/** The maze workshop: the board and its tools, the fairness meter, and what to do with a finished maze. */

import { paragraph, t } from "../lib/catalogue.js";
import { h, loadStyles } from "../lib/dom.js";
import { toast, toastError } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";
import { announce } from "../lib/speech.js";
import { call } from "../lib/transport.js";
import { button, iconButton, pageHead, segments } from "../lib/widgets.js";
import { nameOf } from "../setup/mazes.js";
import { ifPlayable, mazeCard } from "./actions.js";
import { EditingBoard } from "./board.js";
import { diceButton } from "./dice.js";
import { Editor } from "./editor.js";
import { bareMaze } from "./edits.js";
import { keepBeside } from "./keeping.js";
import { openLibrary } from "./library.js";
import { readLink } from "./link.js";
import { Meter } from "./meter.js";
import { offerBalance, surprise } from "./searches.js";
import { Palette } from "./tools.js";

/** @import { Visit } from "../lib/router.js" */
/** @import { Kit } from "../lib/types.js" */

/** @param {Editor} editor @param {Kit} kit */
function startCard(editor, kit) {
  /** @param {number} size */
  function startOver(size) {
    editor.rebuild(bareMaze(size));
    toast(t("bench.cleared", { size }));
  }
  /** @type {[number, string][]} */
  const choices = kit.sizes.map((size) => [size, `${size}×${size}`]);
  const sizes = segments(t("bench.size"), choices, editor.maze.size, startOver);
  editor.watch(() => {
    for (const [index, input] of sizes.querySelectorAll("input").entries())
      input.checked = kit.sizes[index] === editor.maze.size;
  });
  const dice = diceButton(() => editor.draft, editor.change.bind(editor), kit);
  editor.watch(dice.draw);
  return h(
    "section",
    { class: "card stack", "aria-label": t("bench.board_and_dice") },
    sizes,
    h(
      "div",
      { class: "tiles" },
      button(t("bench.surprise"), () => surprise(editor, kit), { icon: "sparkle" }),
      button(t("bench.open"), () => openLibrary(editor, kit), { icon: "folder" }),
      button(t("bench.clear"), () => startOver(editor.maze.size), { icon: "again" }),
    ),
    dice.element,
  );
}

/** Undo and redo, as buttons and as keys. @param {Editor} editor @param {AbortSignal} signal */
function historyButtons(editor, signal) {
  /** @param {number} steps */
  function travel(steps) {
    if (editor.canTravel(steps)) announce(steps < 0 ? t("bench.undone") : t("bench.redone"));
    editor.travel(steps);
  }
  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const steps = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
    if (!steps || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open], .field:focus"))
      return;
    event.preventDefault();
    travel(steps);
  }
  addEventListener("keydown", shortcut, { signal });
  return [-1, 1].map((steps) => {
    const label = steps < 0 ? t("bench.undo") : t("bench.redo");
    const element = iconButton(steps < 0 ? "undo" : "redo", label, () => travel(steps), "");
    editor.watch(() => element.setAttribute("aria-disabled", String(!editor.canTravel(steps))));
    return element;
  });
}

/**
 * Puts a link's maze on the bench, over the visitor's own work, and keeps it so that set-up offers it.
 * @param {Editor} editor
 * @param {URLSearchParams} query
 */
async function openLink(editor, query) {
  const draft = readLink(query);
  const { problems } = await call("check_draft", { draft: { ...draft } });
  const hadWork = editor.canTravel(-1);
  editor.change(draft);
  // Or a reload would open the link again, over later edits.
  history.replaceState(null, "", "#/workshop");
  const kept = !problems.length && keepBeside(draft);
  const sentences = [kept && t("library.kept", { name: nameOf(draft) }), hadWork && t("bench.link_opened")];
  if (kept || hadWork) toast(paragraph(...sentences));
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  setTitle(t("bench.title"));
  const styles = loadStyles(
    "css/setup.css",
    ...["workshop", "overlays", "meter", "dice"].map((name) => `workshop/${name}.css`),
  );
  const [kit] = await Promise.all([call("workshop", {}), styles]);
  const editor = new Editor({ maze: { ...kit.shelf[0], name: "" }, ...kit.dice });
  if (query.has("v")) await openLink(editor, query).catch(toastError);
  if (signal.aborted) return;
  const palette = new Palette();
  const board = new EditingBoard(editor, palette);
  const balance = ifPlayable(editor, () => void offerBalance(editor, meter.options));
  const balancing = button(t("bench.balance"), balance, { icon: "bulb", kind: "balance" });
  const meter = new Meter(editor, board, signal, balancing);
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, ctrlKey, metaKey, altKey }) =>
    ctrlKey || metaKey || altKey || palette.pick(Number(key) - 1);
  const head = pageHead(t("bench.title"), ...historyButtons(editor, signal));
  const bench = h("div", { class: "bench", tabindex: -1, onkeydown }, board.element, palette.element);
  const cards = h("div", { class: "stack" }, mazeCard(editor, kit), startCard(editor, kit));
  const panels = h("div", { class: "panels" }, meter.element, cards);
  root.append(h("div", { class: "workshop" }, head, bench, panels));
}
