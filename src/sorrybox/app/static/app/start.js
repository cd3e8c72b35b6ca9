/** The app's corner of the start screen: whether it works offline, updates, installing and backups. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { openDialog, toast } from "../lib/messages.js";
import { keepToken, tokenOf } from "../lib/tables.js";
import { button } from "../lib/widgets.js";
import { update } from "./offline.js";
import { lastGame } from "./previews.js";
import { state, watch } from "./state.js";
import { loading } from "./status.js";

/** iPads say that they are Macs. */
const IS_IOS = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

function install() {
  if (state.install) return state.install();
  return openDialog(
    t("app.install"),
    h("img", { class: "app-icon", src: "static/app/icon-192.png", alt: "" }),
    h("p", {}, t("app.install_why")),
    h("p", {}, h("strong", {}, IS_IOS ? t("app.install_ios") : t("app.install_menu"))),
    IS_IOS && h("p", { class: "aside" }, t("app.install_ios_apart")),
  );
}

/** @param {HTMLElement} slot @param {{offer: (table: {id: string}) => void}} start @param {AbortSignal} signal */
export function mount(slot, { offer }, signal) {
  const line = h("p", { class: "soft app-line" });
  const risk = h("p", { class: "soft" }, t("app.may_be_cleared"));
  const updating = button(t("app.update"), () => update().then(() => toast(t("app.update_not_alone"))), {
    icon: "again",
    kind: "primary",
  });
  const installing = button(t("app.install"), install, { icon: "plus", kind: "quiet" });
  const openBackups = async () => (await import("../household/backup-dialog.js")).openBackups();
  const backups = button(t("app.backup"), openBackups, { icon: "download", kind: "quiet" });
  const licences = h("a", { class: "soft", href: "licences.txt", target: "_blank" }, t("app.licences"));
  watch(() => {
    const { offline, update, persistent } = state;
    const isSettled = offline === "ready" || offline === "impossible" || offline === "no_room";
    fill(
      line,
      offline === "ready" && icon("check"),
      isSettled ? t(`app.offline.${offline}`) : loading()?.words,
    );
    updating.hidden = !update;
    installing.hidden = offline === "impossible" || matchMedia("(display-mode: standalone)").matches;
    risk.hidden = persistent !== false;
  }, signal);
  slot.classList.add("app-corner");
  fill(slot, updating, h("div", { class: "row" }, installing, backups), line, risk, licences);
  // The list of games has to wait for the engine.
  lastGame().then((game) => {
    if (!game || state.engine === "ready") return;
    // Browsers write localStorage lazily, so a kill may have cost the token.
    if (game.token && !tokenOf(game.id)) keepToken(game.id, game.token);
    offer(game);
  });
}
