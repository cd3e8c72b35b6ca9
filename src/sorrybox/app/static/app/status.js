/** On every screen: how far the engine has loaded, and trouble that nobody may miss. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/messages.js";
import { button } from "../lib/widgets.js";
import { onWrite, transact } from "./database.js";
import { change, state, watch } from "./state.js";

/** What is loading, if anything is. @returns {{words: string, share: number} | undefined} */
export function loading() {
  const { offline, downloaded, engine, started } = state;
  if (engine === "starting") return { words: t("app.starting"), share: started };
  if (engine !== "stopped") return undefined;
  const facts = { share: downloaded };
  return {
    words: offline === "paused" ? t("app.paused", facts) : t("app.downloading", facts),
    share: downloaded,
  };
}

function trouble() {
  if (state.engine === "unsupported") return [h("p", {}, t("app.unsupported"))];
  if (state.engine === "failed") {
    const details = h("details", {}, h("summary", {}, t("app.details")), h("code", {}, state.failure));
    return [h("p", {}, t("app.failed")), button(t("page.try_again"), () => location.reload()), details];
  }
  if (state.storage === "done") return [];
  const words = state.storage === "full" ? t("app.storage_full") : t("app.storage_refused");
  return [h("p", {}, words), button(t("page.close"), () => change({ storage: "done" }))];
}

export function showStatus() {
  const bar = h("progress", { class: "app-progress" });
  const waiting = h("p", { class: "app-waiting" });
  const alarm = h("div", { class: "app-trouble card stack", role: "alert" });
  let before = { ...state };
  watch(() => {
    const now = loading();
    Object.assign(bar, { hidden: !now, value: now?.share ?? 0, ariaLabel: now?.words });
    fill(waiting, now?.words).hidden = !(now && state.awaited);
    if (state.engine !== before.engine || state.storage !== before.storage) fill(alarm, trouble());
    if (state.offline === "ready" && before.offline === "downloading") toast(t("app.offline.ready"));
    before = { ...state };
  });
  document.body.append(bar, waiting, fill(alarm, trouble()));
  // A bot's move that can't be stored has no caller to tell.
  onWrite((outcome) => outcome !== "changed" && outcome !== "outdated" && change({ storage: outcome }));
  transact("readonly", async () => {}).catch(() => change({ storage: "refused" }));
}
