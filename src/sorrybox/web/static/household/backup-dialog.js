/** Saving everything to a file, and restoring from one. */
import { paragraph, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { household } from "../lib/household.js";
import { closing, openDialog } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { button, download, fileButton } from "../lib/widgets.js";
import { aboutBackups } from "./contents.js";
import { backup, restore } from "./file.js";

export function openBackups() {
  const outcome = h("p", { class: "aside", role: "alert", hidden: true });
  const tell = (/** @type {string} */ words) => fill(outcome, words).removeAttribute("hidden");
  const fail = (/** @type {Error} */ error) =>
    tell(error instanceof DOMException ? t("app.storage_refused") : error.message);

  async function save() {
    tell(t("family.working"));
    download(`sorrybox-${new Date().toISOString().slice(0, 10)}.json`, await backup(), "application/json");
    outcome.hidden = true;
  }
  /** @param {File} file */
  async function open(file) {
    tell(t("family.working"));
    const { restored, results, unreadable } = await restore(file);
    saving.hidden = false;
    const summary = paragraph(
      restored ? t("app.restored", { count: restored }) : t("app.restored_no_games"),
      results && t("family.restored_results", { count: results }),
      unreadable && t("family.unreadable_games", { count: unreadable }),
    );
    tell(summary);
    // Visiting the screen again shows what has come.
    dialog.addEventListener("close", () => dispatchEvent(new HashChangeEvent("hashchange")), { once: true });
  }
  const dialog = openDialog(t("app.backup"));
  const [about, ...notes] = aboutBackups(closing(dialog));
  const saving = button(t("app.save_backup"), () => save().catch(fail), {
    icon: "download",
    kind: "primary",
  });
  const restoring = fileButton(t("app.restore"), (file) => open(file).catch(fail));
  // On a server there is nothing to save until there is a household, which restoring founds.
  saving.hidden = !isApp && !household();
  dialog.lastElementChild?.append(about, h("div", { class: "row" }, saving, restoring), outcome, ...notes);
}
