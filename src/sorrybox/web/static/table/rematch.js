/** Going on to the next game: asking for it, following the others there, and saying so. */
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { openDialog, toastError } from "../lib/messages.js";
import { go } from "../lib/router.js";
import { keepToken } from "../lib/tables.js";
import { patiently } from "../lib/transport.js";
import { button } from "../lib/widgets.js";

/** @import { Rematch, Table } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** Sessions whose person has asked to go on, and so needs no telling. @type {WeakSet<Session>} */
const asking = new WeakSet();
/** The game that this page was last taken away from. @type {Table | undefined} */
let left;

/** A member's token works at the next table too, and asking sends their stand-in away. @param {Session} session @param {Rematch["maze"]} [maze] */
async function enter(session, maze) {
  let id = session.table.rematch;
  if (session.token && session.me.member) {
    ({ id } = await session.call("rematch", { maze }));
    keepToken(id, session.token);
  }
  if (id && !session.signal.aborted) go(`/table/${id}`);
}

/**
 * Goes to the table that follows this one. The first to ask chooses its maze.
 * @param {Session} session
 * @param {Rematch["maze"]} [maze]
 */
export async function goToRematch(session, maze) {
  asking.add(session);
  await enter(session, maze).catch((error) => {
    asking.delete(session);
    toastError(error);
  });
}

/** Calls a listener whenever someone else starts a rematch. @param {Session} session @param {() => void} begun */
function onRematch(session, begun) {
  // Someone who opens a finished game wants to see it, even if a rematch came after.
  let known = session.table.rematch;
  session.watch(() => {
    const { rematch } = session.table;
    if (rematch && rematch !== known && !asking.has(session)) begun();
    known = rematch;
  });
}

/** @param {Table} earlier @param {[string, () => unknown][]} choices the first is recommended */
function tell({ seats, winner }, ...choices) {
  const buttons = choices.map(([label, choose], index) => {
    const chosen = () => {
      dialog.close();
      choose();
    };
    return button(label, chosen, { kind: index ? "" : "primary" });
  });
  const dialog = openDialog(
    t("page.new_game_begun"),
    h("p", {}, t("page.won_last_game", { name: seats[winner ?? 0].name })),
    h("div", { class: "row" }, buttons),
  );
  buttons[0].focus();
}

/** Takes this page along to a rematch, where `explainArrival` says why. @param {Session} session */
export function followRematch(session) {
  const follow = () => session.table.rematch && enter(session);
  onRematch(session, () => {
    left = session.table;
    patiently(async () => follow(), session.signal).catch(toastError);
  });
}

/** @param {Session} session */
export function explainArrival(session) {
  const earlier = left;
  left = undefined;
  if (earlier?.rematch !== session.id) return;
  tell(earlier, [t("page.lets_go"), () => {}], [t("page.last_results"), () => go(`/table/${earlier.id}`)]);
}

/** Tells of a rematch without leaving the screen. @param {Session} session */
export function offerRematch(session) {
  onRematch(session, () =>
    tell(
      session.table,
      [t("page.go_to_rematch"), () => goToRematch(session)],
      [t("page.stay_here"), () => {}],
    ),
  );
}
