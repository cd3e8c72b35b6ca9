/** The shelf that comes with the game, and the mazes that this browser keeps. */
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, openDialog, toast, toastError } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { fileButton, iconButton } from "../lib/widgets.js";
import { mazeOption } from "../setup/mazes.js";
import { isDraft, playsAlike } from "./editor.js";
import { fetchKit } from "./requests.js";

/** @import { Design } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Draft, Kit } from "./types.js" */

// A maze's file is under 3 KB. This much, as Base64, still fits in a request.
const LARGEST_FILE = 150_000;

const library = stored("mazes", 1, /** @type {Draft[]} */ ([]));

const keptMazes = () => [library.get()].flat().filter(isDraft);

/** @param {string | undefined} name */
const otherThan = (name) => keptMazes().filter(({ maze }) => maze.name !== name);

/** Keeps a playable draft under its name, asking before it replaces another. @param {Draft} draft */
export async function keep(draft) {
  const { name } = draft.maze;
  const namesake = keptMazes().find(({ maze }) => maze.name === name);
  const question = `You already keep a maze called “${name}”. To keep both, give this one another name.`;
  if (namesake && !playsAlike(namesake, draft) && !(await confirmed("Replace it?", question, "Replace")))
    return;
  library.set([draft, ...otherThan(name)]);
  toast(`“${name}” is kept in this browser.`);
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
  const kit = await fetchKit();
  const options = (/** @type {Design[]} */ designs) =>
    designs.map((each) => mazeOption(each, chosen, choose));
  const shelf = bySize(kit).filter(({ maze }) => maze !== kit.shelf[0]);
  slot.append(...shelfOf("Your mazes", options(keptMazes())), ...shelfOf("The shelf", options(shelf)));
}

/** The server reads the bytes, because it forgives what word processors do to them. @param {File} file */
async function upload(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name}: this is too large to be a maze.`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return api("POST", "workshop/uploads", { body: { name: file.name, content: btoa(bytes.join("")) } });
}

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
      if (!(await confirmed(`Delete “${name}”?`, "This browser will no longer keep it.", "Delete"))) return;
      library.set(otherThan(name));
      drawKept();
      dialog.querySelector("button")?.focus();
    }
    const remove = iconButton("trash", `Delete ${name}`, forget, "");
    return h("div", { class: "kept" }, mazeOption(draft, editor.draft, open), remove);
  }

  const drawKept = () => fill(kept, shelfOf("Your mazes", keptMazes().map(keptOption)));
  drawKept();
  const dialog = openDialog(
    "Open a maze",
    fileButton("Upload a TOML file", (file) => upload(file).then(open, toastError)),
    kept,
    shelfOf(
      "The shelf",
      bySize(kit).map((design) => mazeOption(design, editor.draft, open)),
    ),
  );
}
