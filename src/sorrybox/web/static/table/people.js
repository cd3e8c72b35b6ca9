/** Who sits where, what can be done about each seat, and the form to sit down. */

import { pawnPicture } from "../art/pawn.js";
import { say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { closing, openDialog, toast, toastError } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { Refused } from "../lib/transport.js";
import { button, iconButton } from "../lib/widgets.js";
import { seatStatus } from "./chip.js";
import { invitation } from "./invitation.js";

/** @import { Session } from "./session.js" */

const lastName = stored("name", 1, "");

/** @param {Session} session @param {number} index */
function rename(session, index) {
  const name = h("input", {
    class: "field",
    value: session.names[index],
    autocomplete: "off",
    required: true,
  });
  const form = h(
    "form",
    { class: "join" },
    h("label", {}, t("page.name"), name),
    h("button", { class: "button primary" }, t("page.save")),
  );
  const dialog = openDialog(t("page.change_name"), form);
  name.select();
  name.focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.call("rename", { seat: index, name: name.value }).then(() => dialog.close(), toastError);
  });
}

/** @param {Session} session @param {number} seat */
function seatButtons(session, seat) {
  if (session.table.status === "over") return [];
  // The service allows more than families need here: lending a seat before the game, or freeing one's own.
  const early = session.owns(seat) && session.table.steps === 0;
  const anothers = session.table.seats[seat].kind === "human" && !session.owns(seat);
  /** @param {"use_bot" | "take_back" | "open_seat"} name @param {string} label */
  const offer = (name, label) =>
    session.may(name, seat) && button(label, () => session.call(name, { seat }).catch(toastError));
  const renaming = t("page.rename", { name: session.names[seat] });
  return [
    session.may("rename", seat) && iconButton("pencil", renaming, () => rename(session, seat)),
    offer("take_back", t("page.take_back")),
    !early && offer("use_bot", t("page.use_bot")),
    anothers && offer("open_seat", t("page.free_seat")),
  ];
}

/** The seats, kept up to date. @param {Session} session @param {AbortSignal} signal */
export function seatList(session, signal) {
  const list = h("ul", { class: "plain-list stack people" });
  const watchers = h("p", { class: "soft" });
  let drawn = "";
  session.watch(() => {
    const { seats, status, watchers: watching } = session.table;
    fill(watchers, t("page.watchers", { count: watching })).hidden = !watching;
    // Redrawing for every move would take the focus off these buttons.
    const state = JSON.stringify([seats, status, session.me]);
    if (state === drawn) return;
    drawn = state;
    const rows = seats.map((seat, index) => {
      const here = session.owns(index) && !seat.bot;
      const open = seat.kind === "open";
      const status = here ? t("page.on_this_device") : open ? t("page.waiting_for_friend") : seatStatus(seat);
      return h(
        "li",
        { class: `${seat.color} ${seat.kind}` },
        pawnPicture(seat.color, here || seat.present ? "" : "waiting"),
        h(
          "div",
          {},
          h("strong", {}, open ? t("page.open_seat") : say(seat.name)),
          h("p", { class: "soft" }, status),
        ),
        h("div", { class: "row" }, seatButtons(session, index)),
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
  const sit = h("button", { class: "button primary" }, t("page.sit_down"));
  const form = h("form", { class: "join" }, h("label", {}, label, name), sit);
  if (session.me.holder === null) name.value = lastName.get();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sit.disabled = true;
    try {
      if (session.me.holder === null) lastName.set(name.value);
      await session.join(name.value);
      name.value = "";
    } catch (error) {
      const late = error instanceof Refused && error.code === "full";
      if (late) toast(t("page.last_seat_taken"));
      else toastError(error);
    }
    sit.disabled = false;
  });
  session.watch(() => {
    form.hidden = session.table.status !== "waiting";
    fill(label, session.seats.length ? t("page.another_player") : t("page.your_name"));
    sit.classList.toggle("primary", !session.seats.length);
  }, signal);
  return form;
}

/** @param {Session} session */
export function openPeople(session) {
  const dialog = openDialog(t("page.players"));
  const signal = closing(dialog);
  dialog.lastElementChild?.append(
    seatList(session, signal),
    joinForm(session, signal),
    h("h3", {}, t("page.invite_someone")),
    invitation(session),
  );
}
