/** The maze's name, and what to do with it once it is playable. */
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { openDialog, toast, toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { go } from "../lib/router.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { chooseDesign } from "../setup/design.js";
import { nameAtTable } from "../setup/line-up.js";
import { quickPlan, startPlanned } from "../setup/plan.js";
import { keep } from "./keeping.js";
import { downloadMaze, openShare, openSheet } from "./sharing.js";

/** @import { Draft, Kit } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */

const UNNAMED = t("bench.unnamed");

/**
 * A click handler that has the draft checked once more, so that only a playable maze ever leaves the bench.
 * @param {Editor} editor
 * @param {(draft: Draft, file: string) => unknown} use
 */
export function ifPlayable(editor, use) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    const draft = { ...editor.draft, maze: { ...editor.maze, name: editor.maze.name?.trim() || UNNAMED } };
    try {
      const { problems, file } = await call("check_draft", { draft: { ...draft } });
      if (file === null) toast(t("bench.fix_first", { problem: problems[0].message }));
      else await use(draft, file);
    } catch (error) {
      toastError(error);
    }
    busy = false;
  };
}

/** Goes to the set-up screen with a maze, which is kept so that it is offered there. @param {Draft} draft */
async function setUpWith(draft) {
  const kept = await keep(draft);
  if (!kept) return;
  chooseDesign({ ...draft, kept });
  go("/new/ubuild");
}

const explainInviting = () => openDialog(t("bench.invite"), h("p", {}, t("app.needs_server")));

/** @param {Editor} editor @param {Kit} kit */
export function mazeCard(editor, kit) {
  const name = h("input", { class: "field", maxlength: kit.limits.name, placeholder: UNNAMED });
  name.addEventListener("input", () => editor.change({ maze: { ...editor.maze, name: name.value } }, name));
  editor.watch(() => {
    if (name.value !== editor.maze.name) name.value = editor.maze.name ?? "";
  });
  const playable = ifPlayable.bind(null, editor);
  const play = playable((draft) => startPlanned("ubuild", quickPlan(), draft));
  const invite = playable((draft) => startPlanned("ubuild", quickPlan({ remote: true }), draft));
  const plan = quickPlan();
  return h(
    "section",
    { class: "card stack", "aria-label": t("bench.this_maze") },
    h("label", { class: "maze-name" }, h("strong", {}, t("bench.name")), name),
    h(
      "div",
      { class: "pair" },
      button(t("bench.play"), play, { icon: "play", kind: "primary" }),
      button(t("bench.keep"), playable(keep), { icon: "flag" }),
    ),
    h(
      "div",
      { class: "line-up" },
      h(
        "p",
        { class: "soft" },
        t("bench.players", { players: plan.seats.map((seat) => nameAtTable(seat, plan)) }),
      ),
      button(t("bench.change_players"), playable(setUpWith)),
    ),
    h(
      "div",
      { class: "tiles" },
      button(t("bench.invite"), isApp ? explainInviting : invite, { icon: "people" }),
      button(t("bench.share"), playable(openShare), { icon: "link" }),
      button(t("bench.download"), playable(downloadMaze), { icon: "download" }),
      button(t("bench.print"), playable(openSheet), { icon: "print" }),
    ),
  );
}
