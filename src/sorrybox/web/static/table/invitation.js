/** A table's invitation, as a QR code and a link to pass on. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { linkOffer } from "../lib/link-offer.js";
import { toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { patiently } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { withNetworkSwitch } from "../relatives/network.js";

/** @import { Invitation } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** A QR code and its link, with a way to the server's other addresses. @param {Invitation["links"]} links */
function scannable(links, shown = 0) {
  const element = h("div", { class: "stack invitation" });
  function next() {
    const following = scannable(links, (shown + 1) % links.length);
    element.replaceWith(following);
    /** @type {HTMLElement} */ (following.lastElementChild).focus();
  }
  return fill(
    element,
    h("img", { class: "qr", src: links[shown].qr_code, alt: t("page.qr_code"), width: 220, height: 220 }),
    linkOffer(links[shown].url, t("page.invitation_link")),
    links.length > 1 && button(t("page.another_address"), next, { kind: "quiet" }),
  );
}

/** Links for other devices, which follow the switch for the home network. @param {() => Promise<Invitation>} ask */
export const linksToScan = (ask) =>
  withNetworkSwitch(async () => {
    const { links, reachable } = await ask();
    return { reachable, content: scannable(links) };
  });

/** @param {Session} session */
export function invitation(session) {
  if (isApp) return h("p", { class: "aside" }, t("app.needs_server"));
  const element = h("div", { class: "stack" });
  patiently(() => linksToScan(() => session.call("invitation", {})), session.signal).then(
    (links) => fill(element, links),
    toastError,
  );
  return element;
}

/** For a guest, who came by the invitation and needs it only to pass it on. @param {Session} session */
export function foldedInvitation(session) {
  return h("details", {}, h("summary", {}, t("page.invite_someone")), invitation(session));
}
