/** Who sits where, what can be done about each seat, and the form to sit down. */
import { pawnPicture } from "../art/pawn.js";
import { ApiError } from "../lib/api.js";
import { count, fill, h } from "../lib/dom.js";
import { closing, openDialog, toast, toastError } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { button, iconButton } from "../lib/widgets.js";
import { seatStatus } from "./chip.js";
import { invitation } from "./invitation.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

const lastName = stored("name", 1, "");

/** @param {Session} session @param {number} index */
function rename(session, index) {
  const name = h("input", {
    class: "field",
    value: session.table.seats[index].name,
    autocomplete: "off",
    required: true,
  });
  const form = h(
    "form",
    { class: "join" },
    h("label", {}, "Name", name),
    h("button", { class: "button primary" }, "Save"),
  );
  const dialog = openDialog("Change name", form);
  name.select();
  name.focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.request("PATCH", `/seats/${index}`, { name: name.value }).then(() => dialog.close(), toastError);
  });
}

/** @param {Session} session @param {Seat} seat @param {number} index */
function seatButtons(session, seat, index) {
  if (session.me.holder === null || session.table.status === "over") return [];
  /** @param {string} label @param {string} route */
  const offer = (label, route) =>
    button(label, () => session.request("POST", `/seats/${index}/${route}`, {}).catch(toastError));
  if (session.owns(index)) {
    const lend = session.table.steps > 0 && offer("Use a bot", "bot");
    return [
      iconButton("pencil", `Rename ${seat.name}`, () => rename(session, index)),
      seat.bot ? offer("Take back", "take-back") : lend,
    ];
  }
  const absent = seat.kind === "human" && !seat.present;
  return [
    (seat.kind === "open" || (absent && !seat.bot)) && offer("Use a bot", "bot"),
    session.me.host && absent && offer("Free the seat", "open"),
  ];
}

/** The seats, kept up to date. @param {Session} session @param {AbortSignal} signal */
export function seatList(session, signal) {
  const list = h("ul", { class: "plain-list stack people" });
  const watchers = h("p", { class: "soft" });
  let drawn = "";
  session.watch(() => {
    const { seats, status, watchers: watching } = session.table;
    fill(watchers, `${count(watching, "person is", "people are")} watching.`).hidden = !watching;
    // Redrawing for every move would take the focus off these buttons.
    const state = JSON.stringify([seats, status, session.me]);
    if (state === drawn) return;
    drawn = state;
    const rows = seats.map((seat, index) => {
      const here = session.owns(index) && !seat.bot;
      const open = seat.kind === "open";
      const status = here ? "On this device" : open ? "Waiting for a friend…" : seatStatus(seat);
      return h(
        "li",
        { class: `${seat.color} ${seat.kind}` },
        pawnPicture(seat.color, here || seat.present ? "" : "waiting"),
        h("div", {}, h("strong", {}, open ? "Open seat" : seat.name), h("p", { class: "soft" }, status)),
        h("div", { class: "row" }, seatButtons(session, seat, index)),
      );
    });
    fill(list, rows);
  }, signal);
  return h("div", { class: "stack" }, list, watchers);
}

/** A name and a button, shown while a seat is open. @param {Session} session @param {AbortSignal} signal */
export function joinForm(session, signal) {
  const label = h("span");
  const name = h("input", { class: "field", autocomplete: "off", required: true });
  const sit = h("button", { class: "button primary" }, "Sit down");
  const form = h("form", { class: "join" }, h("label", {}, label, name), sit);
  if (!session.token) name.value = lastName.get();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sit.disabled = true;
    try {
      if (!session.token) lastName.set(name.value);
      await session.join(name.value);
      name.value = "";
    } catch (error) {
      const late = error instanceof ApiError && error.code === "full";
      if (late) toast("Someone else just took the last seat. You can stay and watch.");
      else toastError(error);
    }
    sit.disabled = false;
  });
  session.watch(() => {
    form.hidden = session.table.status !== "waiting";
    fill(label, session.seats.length ? "Another player on this device" : "Your name");
    sit.classList.toggle("primary", !session.seats.length);
  }, signal);
  return form;
}

/** @param {Session} session */
export function openPeople(session) {
  const dialog = openDialog("Players");
  const signal = closing(dialog);
  dialog.lastElementChild?.append(
    seatList(session, signal),
    joinForm(session, signal),
    h("h3", {}, "Invite someone to play or watch"),
    invitation(session),
  );
}
