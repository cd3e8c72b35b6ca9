/** Choosing among the shelf that comes with the game, the mazes that this browser keeps, and other tabs' drafts. */

import { paragraph, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, openDialog, toast, toastError } from "../lib/messages.js";
import { call } from "../lib/transport.js";
import { upload } from "../lib/upload.js";
import { fileButton, iconButton } from "../lib/widgets.js";
import { forgetMaze, keptMazes } from "../setup/design.js";
import { mazeOption, nameOf } from "../setup/mazes.js";
import { forgetBench, otherBenches } from "./benches.js";

/** @import { Design, Draft, Kit } from "../lib/types.js" */
/** @import { Bench } from "./benches.js" */
/** @import { Editor } from "./editor.js" */

/** @param {string} title @param {HTMLElement[]} options */
const shelfOf = (title, options) =>
  options.length ? [h("h3", {}, title), h("div", { class: "maze-options" }, options)] : [];

/** @param {Kit} kit @returns {Design[]} */
const bySize = (kit) => [...kit.shelf].sort((one, other) => one.size - other.size).map((maze) => ({ maze }));

/**
 * The shelf and the kept mazes, for the set-up screen, which lists the standard maze itself.
 * @param {HTMLElement} slot
 * @param {{chosen: Design, choose: (design: Design) => void}} context
 */
export async function offerMazes(slot, { chosen, choose }) {
  const kit = await call("workshop", {});
  const options = (/** @type {Design[]} */ designs) =>
    designs.map((each) => mazeOption(each, chosen, choose));
  const shelf = bySize(kit).filter(({ maze }) => maze !== kit.shelf[0]);
  slot.append(
    ...shelfOf(t("library.yours"), options(keptMazes.entries().map(([kept, draft]) => ({ ...draft, kept })))),
    ...shelfOf(t("library.shelf"), options(shelf)),
  );
}

/** @param {Editor} editor @param {Kit} kit */
export function openLibrary(editor, kit) {
  const kept = h("div", { class: "stack" });

  /** A maze that brings no dice is played with the ones on the bench. @param {Design} design */
  function open(design) {
    editor.change(design);
    dialog.close();
  }

  /** @param {File} file */
  async function openFile(file) {
    const { draft, warnings } = await call("read_maze", await upload(file));
    open(draft);
    if (warnings.length) toast(paragraph(...warnings));
  }

  /** @param {Draft} draft @param {() => void} choose @param {() => boolean} forget */
  function removable(draft, choose, forget) {
    const name = nameOf(draft);
    async function ask() {
      const question = t("library.ask_delete", { name });
      if (!(await confirmed(question, t("library.delete_note"), t("library.delete")))) return;
      if (!forget()) toast(t("library.not_deleted", { name }));
      drawKept();
      dialog.querySelector("button")?.focus();
    }
    const remove = iconButton("trash", t("library.delete_named", { name }), ask, "");
    return h("div", { class: "kept" }, mazeOption(draft, editor.draft, choose), remove);
  }

  /** @param {[string, Draft]} entry */
  function keptOption([id, draft]) {
    const choose = () => open(draft);
    return removable(draft, choose, () => forgetMaze(id));
  }

  /** @param {[string, Bench]} entry */
  function benchOption([id, bench]) {
    const draft = bench.drafts[bench.at];
    const choose = () => (editor.resume([id, bench]) ? dialog.close() : open(draft));
    return removable(draft, choose, () => forgetBench(id));
  }

  const drawKept = () =>
    fill(
      kept,
      shelfOf(t("library.yours"), keptMazes.entries().map(keptOption)),
      shelfOf(t("library.unfinished"), otherBenches().map(benchOption)),
    );
  drawKept();
  const named = bySize(kit).map(({ maze }) => ({ maze: { ...maze, name: nameOf({ maze }) } }));
  const shelf = named.map((design) => mazeOption(design, editor.draft, open));
  const uploading = fileButton(t("library.upload"), (file) => openFile(file).catch(toastError));
  const dialog = openDialog(t("library.title"), uploading, kept, shelfOf(t("library.shelf"), shelf));
}
