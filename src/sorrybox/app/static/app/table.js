/** What the app does at a table. It shows nothing there. */
import { askToPersist } from "./persistence.js";
import { keepPreview } from "./previews.js";

/** @param {HTMLElement} _ @param {{session: import("../table/session.js").Session}} context */
export function mount(_, { session }) {
  session.watch(() => session.me.host && keepPreview(session));
  askToPersist();
}
