/** Picture reactions: choosing one, showing those that come, and the mute. */
import { say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { openDialog, toastError } from "../lib/messages.js";
import { sound } from "../lib/sound.js";
import { announce } from "../lib/speech.js";
import { stored } from "../lib/storage.js";
import { listen } from "../lib/transport.js";
import { button, iconButton, toggle } from "../lib/widgets.js";
import { topDialog } from "../table/taps.js";
import { PICTURE_NAMES, reactionPicture, reactionsIcon } from "./pictures.js";

/** @import { Reaction } from "../lib/transport.js" */
/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */

const SHOWN_MS = 3500;
const EDGE_PX = 4;

const muted = stored("reactions-muted", 1, false);

/** @param {Reaction["picture"]} picture */
const wordsFor = (picture) => t(`reactions.picture.${picture}`);

/** @param {Session} session */
function openReactions(session) {
  const choices = PICTURE_NAMES.map((picture) =>
    button([reactionPicture(picture), wordsFor(picture)], () => {
      dialog.close();
      session.call("react", { picture }).catch(toastError);
    }),
  );
  const dialog = openDialog(
    t("reactions.title"),
    session.seats.length > 0 && h("div", { class: "reactions" }, choices),
    toggle(t("reactions.mute"), t("reactions.mute_note"), muted.get(), muted.set),
  );
}

/** Over its sender's name tag, or a dialog that hides that. Taps go through it. @param {Stage} stage @param {Reaction} reaction */
function bubble(stage, { seat, picture }) {
  const chip = stage.chips[seat];
  const words = h("span", {}, h("bdi", { class: "one-line" }, say(chip.seat.name)), wordsFor(picture));
  const look = { class: `reaction ${chip.seat.color}`, "aria-hidden": true };
  const element = h("div", look, reactionPicture(picture), words);
  (topDialog() ?? document.body).append(element);
  const tag = chip.element.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = element;
  const within = (/** @type {number} */ at, /** @type {number} */ most) =>
    `${Math.max(EDGE_PX, Math.min(at, most - EDGE_PX))}px`;
  element.style.left = within(tag.left + (tag.width - width) / 2, innerWidth - width);
  element.style.top = within(tag.top + (tag.height - height) / 2, innerHeight - height);
  setTimeout(() => element.remove(), SHOWN_MS);
  return element;
}

/** Returns the button that it has put in the table's bar. @param {Session} session @param {Stage} stage @param {AbortSignal} signal */
export async function startReactions(session, stage, signal) {
  await loadStyles("relatives/reactions.css");
  /** By seat. @type {Map<number, HTMLElement>} */
  const shown = new Map();
  /** @param {Reaction} reaction */
  function reaction(reaction) {
    const { table, seat, picture } = reaction;
    if (table !== session.id || (muted.get() && !session.owns(seat))) return;
    shown.get(seat)?.remove();
    shown.set(seat, bubble(stage, reaction));
    announce(t("reactions.said", { name: session.table.seats[seat].name, words: wordsFor(picture) }));
    sound("pick");
  }
  listen({ reaction }, signal);
  signal.addEventListener("abort", () => {
    for (const element of shown.values()) element.remove();
  });
  const opener = iconButton("people", t("reactions.title"), () => openReactions(session));
  stage.element.classList.add("with-company");
  stage.bar.querySelector("h1")?.after(fill(opener, reactionsIcon()));
  return opener;
}
