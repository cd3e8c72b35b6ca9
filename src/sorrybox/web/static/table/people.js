/** Who sits where, what can be done about each seat, and the form to sit down. */

import { pawnPicture } from "../art/pawn.js";
import { sendGame } from "../extensions.js";
import { say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { facePicker, plainName } from "../lib/household.js";
import { closing, confirmed, openDialog, toast, toastError } from "../lib/messages.js";
import { stored } from "../lib/storage.js";
import { Refused } from "../lib/transport.js";
import { button, iconButton } from "../lib/widgets.js";
import { seatStatus } from "./chip.js";
import { foldedInvitation, invitation } from "./invitation.js";

/** @import { Session } from "./session.js" */

const lastName = stored("name", 1, "");

/**
 * Whether to go on with a name: it asks if another player has it.
 * @param {Session} session
 * @param {string} name
 * @param {number} [own] the seat that is being renamed
 */
async function mayBeCalled(session, name, own) {
  const others = session.names.filter((_, seat) => seat !== own && session.table.seats[seat].kind !== "open");
  const taken = others.find((other) => plainName(other) === plainName(name));
  if (!taken) return true;
  return confirmed(
    t("page.namesake_title"),
    t("page.namesake_text", { name: taken }),
    t("page.keep_name"),
    t("page.other_name"),
  );
}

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
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await mayBeCalled(session, name.value, index))) return;
    session.call("rename", { seat: index, name: name.value }).then(() => dialog.close(), toastError);
  });
}

/** Opens a seat, after asking: one's own, a bot's or an absent player's. @param {Session} session @param {number} seat */
function openSeatButton(session, seat) {
  const { kind, name, holder } = session.table.seats[seat];
  const whose = session.owns(seat) ? "own" : kind;
  const label = t(`page.open_up.${whose}.verb`);
  return button(label, async () => {
    const sure = await confirmed(
      t(`page.open_up.${whose}.title`, { name }),
      t(`page.open_up.${whose}.text`, { name }),
      label,
    );
    if (sure) session.call("open_seat", { seat, holder }).catch(toastError);
  });
}

/** @param {Session} session @param {number} seat */
function seatButtons(session, seat) {
  if (session.table.status === "over") return [];
  const { holder } = session.table.seats[seat];
  const takeBack = () => session.call("take_back", { seat }).catch(toastError);
  const useBot = () => session.call("use_bot", { seat, holder }).catch(toastError);
  const renaming = t("page.rename", { name: session.names[seat] });
  return [
    session.may("rename", seat) && iconButton("pencil", renaming, () => rename(session, seat)),
    session.may("take_back", seat) && button(t("page.take_back"), takeBack),
    session.may("use_bot", seat) && button(t("page.use_bot"), useBot),
    session.may("open_seat", seat) && openSeatButton(session, seat),
  ];
}

/** The seats, kept up to date. @param {Session} session @param {AbortSignal} signal */
export function seatList(session, signal) {
  const list = h("ul", { class: "plain-list stack people" });
  const watchers = h("p", { class: "soft" });
  const seatless = h("p", { class: "aside" });
  let drawn = "";
  session.watch(() => {
    const { seats, status, watchers: watching } = session.table;
    fill(watchers, t("page.watchers", { count: watching })).hidden = !watching;
    const shutOut = !session.me.member && status === "playing";
    const advice = session.unseated ? t("page.unseated") : t("page.ask_for_seat");
    fill(seatless, advice).hidden = !shutOut && !session.unseated;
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
  return h("div", { class: "stack" }, seatless, list, watchers);
}

/** A name and a button, shown while a seat is open. @param {Session} session @param {AbortSignal} signal */
export function joinForm(session, signal) {
  const label = h("span");
  const name = h("input", { class: "field", autocomplete: "off", required: true });
  const sit = h("button", { class: "button primary" });
  const faces = facePicker({
    chosen: () => "",
    taken: () => session.names.filter((_, seat) => session.table.seats[seat].kind !== "open"),
    choose(member) {
      name.value = member;
      sit.click();
    },
  });
  const form = h("form", { class: "join" }, faces, h("label", {}, label, name), sit);
  if (!session.me.member) name.value = lastName.get();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sit.disabled = true;
    try {
      const typed = name.value;
      if (!session.me.member) lastName.set(typed);
      // The field is emptied if a seat comes while the question is open.
      if ((await mayBeCalled(session, typed)) && name.value) await session.join(typed);
    } catch (error) {
      const late = error instanceof Refused && error.code === "full";
      if (late) toast(t("page.last_seat_taken"));
      else toastError(error);
    }
    sit.disabled = false;
  });
  let seated = session.seats.length;
  session.watch(() => {
    // However the seat came, by a lost answer or in another tab, one more tap must not take a second.
    if (session.seats.length > seated) name.value = "";
    seated = session.seats.length;
    if (session.table.status === "waiting") faces.dispatchEvent(new Event("household"));
    fill(sit, seated ? t("page.add_player") : t("page.sit_down"));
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
    ...(session.me.host
      ? [
          button(t("send.title"), () => sendGame(session), { icon: "link" }),
          h("h3", {}, t("page.invite_someone")),
          invitation(session),
        ]
      : [foldedInvitation(session)]),
  );
}

/** Says so whenever this device gains a seat or has lost one. @param {Session} session */
export function tellOfSeats(session) {
  let held = session.seats;
  if (session.unseated && session.table.status !== "over") toast(t("page.unseated"));
  session.watch(() => {
    const gained = session.seats.find((seat) => !held.includes(seat));
    const lost = held.find((seat) => !session.owns(seat));
    held = session.seats;
    const { seats } = session.table;
    if (gained !== undefined)
      toast(t("page.seated", { name: seats[gained].name, color: seats[gained].color }));
    else if (lost !== undefined) toast(t("page.seat_lost", { color: seats[lost].color }));
  });
}
