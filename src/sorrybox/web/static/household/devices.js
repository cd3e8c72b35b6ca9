/** Other devices: the code that pairs one, the screen that it opens, and the ways out. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { household } from "../lib/household.js";
import { confirmed, openDialog, toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { go } from "../lib/router.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { linksToScan } from "../table/invitation.js";
import { erase, isOurs, join, leave, replaceKey } from "./belonging.js";
import { likeness } from "./faces.js";
import { clock, sync } from "./sync.js";

async function openCode() {
  const links = await linksToScan(() => call("pairing", { key: household()?.key ?? "" }));
  const warning = h("p", { class: "soft" }, t("family.keep_code"));
  openDialog(t("family.add_device"), h("p", {}, t("family.scan")), links, warning);
}

/** @param {"replace" | "leave" | "erase"} what @param {() => unknown} act */
export const askingButton = (what, act) =>
  button(t(`family.${what}.verb`), async () => {
    try {
      if (await confirmed(t(`family.${what}.title`), t(`family.${what}.text`), t(`family.${what}.verb`)))
        await act();
    } catch (error) {
      toastError(error);
    }
  });

const openBackups = async () => (await import("./backup-dialog.js")).openBackups();

export const backupButton = () => button(t("app.backup"), openBackups, { icon: "download" });

export function devicesCard() {
  const adding = button(t("family.add_device"), () => openCode().catch(toastError), { icon: "link" });
  const ways = [
    !isApp && askingButton("replace", () => replaceKey().then(openCode)),
    !isApp && askingButton("leave", () => sync().finally(leave)),
    askingButton("erase", erase),
  ];
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("family.devices")),
    h("p", { class: "soft" }, isApp ? t("family.on_device") : t("family.on_server")),
    h("div", { class: "row" }, !isApp && adding, backupButton()),
    h("details", {}, h("summary", {}, t("family.more")), h("div", { class: "row" }, ways)),
  );
}

/** Asks first, since joining hands this device's games to whoever made the code. @param {HTMLElement} card @param {string} key */
export async function offerToJoin(card, key) {
  if (isApp) throw new Error(t("family.on_device"));
  const { members } = await call("household", { key, ...clock() });
  const enter = () => join(key).then(() => go("/family", { replace: true }));
  if (isOurs(key)) return enter();
  const faces = members
    .filter(({ removed }) => !removed)
    .map((member) => h("li", { class: "member-face" }, likeness(member)));
  fill(
    card,
    h("h2", {}, t("family.ask_join")),
    h("ul", { class: "member-faces plain-list" }, faces),
    h("p", {}, t("family.join_note")),
    household() && h("p", { class: "aside" }, t("family.join_leaves")),
    h(
      "div",
      { class: "row" },
      button(t("family.join"), () => enter().catch(toastError), { icon: "check", kind: "primary big" }),
      h("a", { class: "button", href: "#/" }, t("page.cancel")),
    ),
  );
}
