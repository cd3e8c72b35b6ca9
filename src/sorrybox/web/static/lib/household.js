/** This device's household, as last heard of. All that only a household needs is in household/, and loads later. */
import { h } from "./dom.js";
import { isApp } from "./platform.js";
import { stored, whenStored } from "./storage.js";
import { call } from "./transport.js";

/** @import { Member } from "./types.js" */
/** @import { Session } from "../table/session.js" */
/**
 * @typedef {object} Pairing
 * @property {string} key
 * @property {string} token opens the games that the household holds
 * @property {Member[]} members with those who were removed
 * @property {string} [next] the new key, until it is known to have replaced this one
 * @property {boolean} [shutOut] whether the service no longer takes the key
 */

/** The app's household is the device's own, so its key is no secret, and can't be lost. */
export const DEVICE_KEY = "0".repeat(64);
const SHARE_AFTER_MS = 500;

export const pairing = stored("household", 1, /** @type {Pairing | null} */ (null), {
  isSound: (kept) => kept === null || (typeof kept.key === "string" && Array.isArray(kept.members)),
});

/** The pairing, if it still works. */
export const household = () => (pairing.get()?.shutOut ? null : pairing.get());

export const members = () => household()?.members.filter(({ removed }) => !removed) ?? [];

/** Names that are equal in this form count as the same. @param {string} name */
export const plainName = (name) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** A seat is a member's if it bears their name. @param {string} name @param {Member[]} among */
export function memberNamed(name, among = members()) {
  return among.find((member) => !member.removed && member.name.toLowerCase() === plainName(name));
}

/** Tells every element with `data-household` that the members or their progress have changed. */
export function announceChange() {
  for (const view of document.querySelectorAll("[data-household]"))
    view.dispatchEvent(new Event("household"));
}

let hasLooked = false;

/**
 * Catches up with the household in the background. What fails is tried again the next time.
 * The app looks for one even if the browser has forgotten it.
 */
export async function catchUp() {
  const isDue = household() || (isApp && !hasLooked);
  hasLooked = true;
  if (isDue) await import("../household/sync.js").then(({ sync }) => sync()).catch(() => {});
}

let sharing = 0;
whenStored((name, isElsewhere) => {
  if (isElsewhere && /^(household$|player$|progress\/)/.test(name)) announceChange();
  if (isElsewhere || !/^(mazes|progress)\//.test(name) || !household()) return;
  clearTimeout(sharing);
  sharing = setTimeout(catchUp, SHARE_AFTER_MS);
});
for (const event of ["visibilitychange", "online"])
  addEventListener(event, () => hasLooked && !document.hidden && catchUp());

/** @type {typeof import("../household/faces.js") | undefined} */
let faces;

/**
 * A face for each member, to tap when sitting down. It takes no room where there is no household.
 * @param {import("../household/faces.js").Picking} picking
 */
export function facePicker(picking) {
  const row = h("div", { class: "member-faces", role: "group", hidden: true, "data-household": true });
  async function draw() {
    if (!members().length && row.hidden) return;
    // Once loaded, it draws at once, so that a screen which is drawn again doesn't jump.
    faces ??= await import("../household/faces.js");
    faces.drawFaces(row, picking);
  }
  row.addEventListener("household", draw);
  draw();
  if (!hasLooked) catchUp();
  return row;
}

/** By table, the member in each seat. A table's own answers never say. @type {Map<string, (string | null)[]>} */
export const seatedMembers = new Map();

/** Tells the household of a table, and of the members who sit there. @param {string} table @param {string} token */
export async function sitAs(table, token) {
  const key = household()?.key;
  if (key) seatedMembers.set(table, (await call("sit_as", { key, table, token })).members);
}

/** Does that whenever this device's seats change. It shows nothing. @param {HTMLElement} _ @param {{session: Session}} context */
export function mount(_, { session }) {
  let told = "";
  catchUp();
  session.watch(() => {
    const now = JSON.stringify([session.online, session.seats.map((seat) => session.names[seat])]);
    if (now !== told && session.online && session.token) sitAs(session.id, session.token).catch(catchUp);
    told = now;
  });
}
