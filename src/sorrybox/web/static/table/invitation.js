/** A table's invitation, as a QR code and a link to copy. */
import { parts, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { toast, toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { patiently } from "../lib/transport.js";
import { button, copyField } from "../lib/widgets.js";

/** @import { Invitation } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** A QR code and its link, with a way to the server's other addresses. @param {Invitation} answer */
export function linksToScan({ links, reachable }) {
  const link = h("input", { class: "field", readonly: true, "aria-label": t("page.invitation_link") });
  const code = h("img", { class: "qr", alt: t("page.qr_code"), width: 220, height: 220 });
  const copy = async () => toast((await copyField(link)) ? t("page.link_copied") : t("page.link_selected"));
  let shown = -1;
  function next() {
    shown = (shown + 1) % links.length;
    link.value = links[shown].url;
    code.src = links[shown].qr_code;
  }
  next();
  const unshared = parts("page.link_unshared", { command: h("code", {}, "sorrybox serve --share") });
  return h(
    "div",
    { class: "stack invitation" },
    code,
    h("div", { class: "link" }, link, button(t("page.copy"), copy, { icon: "copy" })),
    links.length > 1 && button(t("page.another_address"), next, { kind: "quiet" }),
    !reachable && h("p", { class: "aside" }, unshared),
  );
}

/** @param {Session} session */
export function invitation(session) {
  if (isApp) return h("p", { class: "aside" }, t("app.needs_server"));
  const element = h("div", { class: "stack" });
  patiently(() => session.call("invitation", {}), session.signal).then(
    (answer) => fill(element, linksToScan(answer)),
    toastError,
  );
  return element;
}

/** For a guest, who came by the invitation and needs it only to pass it on. @param {Session} session */
export function foldedInvitation(session) {
  return h("details", {}, h("summary", {}, t("page.invite_someone")), invitation(session));
}
