/** Saving everything to a file, and restoring from one. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { button, download, fileButton } from "../lib/widgets.js";
import { backup, restore } from "./backup.js";
import { askToPersist } from "./persistence.js";
import { state, watch } from "./state.js";

export function openBackups() {
  const promise = h("p", { class: "soft" });
  const outcome = h("p", { class: "aside", role: "alert", hidden: true });
  const tell = (/** @type {string} */ words) => fill(outcome, words).removeAttribute("hidden");
  const fail = (/** @type {Error} */ error) =>
    tell(error instanceof DOMException ? t("app.storage_refused") : error.message);

  async function save() {
    download(`sorrybox-${new Date().toISOString().slice(0, 10)}.json`, await backup(), "application/json");
  }
  /** @param {File} file */
  async function open(file) {
    const count = await restore(file);
    tell(count ? t("app.restored", { count }) : t("app.restored_no_games"));
    // Visiting the start screen again lists what has come.
    dialog.addEventListener("close", () => dispatchEvent(new HashChangeEvent("hashchange")), { once: true });
  }
  const dialog = openDialog(
    t("app.backup"),
    h("p", {}, t("app.backup_about")),
    h(
      "div",
      { class: "row" },
      button(t("app.save_backup"), () => save().catch(fail), { icon: "download", kind: "primary" }),
      fileButton(t("app.restore"), (file) => open(file).catch(fail)),
    ),
    outcome,
    promise,
  );
  watch(
    () => fill(promise, state.persistent ? t("app.persistent") : t("app.not_persistent")),
    closing(dialog),
  );
  askToPersist(true);
}
