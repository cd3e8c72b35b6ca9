/** The shelf that comes with the game, and the mazes that this browser keeps. */

import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, openDialog, toast, toastError } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { call } from "../lib/transport.js";
import { upload } from "../lib/upload.js";
import { fileButton, iconButton } from "../lib/widgets.js";
import { mazeOption } from "../setup/mazes.js";
import { isDraft, playsAlike } from "./editor.js";

/** @import { Design } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Draft, Kit } from "../lib/types.js" */

const library = stored("mazes", 1, /** @type {Draft[]} */ ([]));

const keptMazes = () => [library.get()].flat().filter(isDraft);

/** @param {string | undefined} name */
const otherThan = (name) => keptMazes().filter(({ maze }) => maze.name !== name);

/** Keeps a playable draft under its name, asking before it replaces another. @param {Draft} draft */
export async function keep(draft) {
  const { name } = draft.maze;
  const namesake = keptMazes().find(({ maze }) => maze.name === name);
  const question = t("library.namesake", { name });
  if (
    namesake &&
    !playsAlike(namesake, draft) &&
    !(await confirmed(t("library.ask_replace"), question, t("library.replace")))
  )
    return;
  library.set([draft, ...otherThan(name)]);
  toast(t("library.kept", { name }));
}

/** @param {string} title @param {HTMLElement[]} options */
const shelfOf = (title, options) =>
  options.length ? [h("h3", {}, title), h("div", { class: "maze-options" }, options)] : [];

/** @param {Kit} kit @returns {Design[]} */
const bySize = (kit) => kit.shelf.toSorted((one, other) => one.size - other.size).map((maze) => ({ maze }));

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
    ...shelfOf(t("library.yours"), options(keptMazes())),
    ...shelfOf(t("library.shelf"), options(shelf)),
  );
}

/** @param {File} file */
const readMaze = async (file) => (await call("read_maze", await upload(file))).draft;

/** @param {Editor} editor @param {Kit} kit */
export function openLibrary(editor, kit) {
  const kept = h("div", { class: "stack" });

  /** A maze that brings no dice is played with the ones on the bench. @param {Design} design */
  function open(design) {
    editor.change(design);
    dialog.close();
  }

  /** @param {Draft} draft */
  function keptOption(draft) {
    const { name } = draft.maze;
    async function forget() {
      if (
        !(await confirmed(t("library.ask_delete", { name }), t("library.delete_note"), t("library.delete")))
      )
        return;
      library.set(otherThan(name));
      drawKept();
      dialog.querySelector("button")?.focus();
    }
    const remove = iconButton("trash", t("library.delete_named", { name }), forget, "");
    return h("div", { class: "kept" }, mazeOption(draft, editor.draft, open), remove);
  }

  const drawKept = () => fill(kept, shelfOf(t("library.yours"), keptMazes().map(keptOption)));
  drawKept();
  const dialog = openDialog(
    t("library.title"),
    fileButton(t("library.upload"), (file) => readMaze(file).then(open, toastError)),
    kept,
    shelfOf(
      t("library.shelf"),
      bySize(kit).map((design) => mazeOption(design, editor.draft, open)),
    ),
  );
}
