/** A table's invitation, as a QR code and a link to copy. */
import { fill, h } from "../lib/dom.js";
import { toast, toastError } from "../lib/messages.js";
import { tablePath } from "../lib/tables.js";
import { button, copyField } from "../lib/widgets.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function invitation(session) {
  const element = h("div", { class: "stack invitation" });
  const link = h("input", { class: "field", readonly: true, "aria-label": "Invitation link" });
  const code = h("img", { class: "qr", alt: "QR code of the invitation link", width: 220, height: 220 });
  const copy = async () =>
    toast((await copyField(link)) ? "Link copied." : "The link is selected: copy it from there.");

  /** @param {{url: string, others: string[], reachable: boolean}} answer */
  function show({ url, others, reachable }) {
    const addresses = [url, ...others];
    let address = -1;
    function next() {
      address = (address + 1) % addresses.length;
      link.value = addresses[address];
      code.src = `api/${tablePath(session.table.id)}/invitation.svg?address=${address}`;
    }
    next();
    const unshared = [
      "This link works only on this computer. For other devices, start Sorrybox with ",
      h("code", {}, "sorrybox serve --share"),
    ];
    fill(
      element,
      code,
      h("div", { class: "link" }, link, button("Copy", copy, { icon: "copy" })),
      others.length > 0 && button("Doesn't open? Try another address", next, { kind: "quiet" }),
      !reachable && h("p", { class: "aside" }, unshared),
    );
  }
  session.request("GET", "/invitation").then(show, toastError);
  return element;
}
