/** The coach during a game: the win-chance bar, hints and the tutor, as the table's settings allow. */
import { fill, loadStyles } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { shortcutOf } from "../table/keys.js";
import { ChanceBar } from "./bar.js";

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */

/** Keeps the bar up with the board. @param {HTMLElement} slot @param {Session} session @param {Stage} stage */
function barIn(slot, session, stage) {
  const bar = new ChanceBar(session.table.seats);
  /** The version whose chances were last asked for. */
  let asked = -1;
  return async () => {
    const { settings, steps, version } = session.table;
    if (!settings.win_bar) return void fill(slot);
    if (!slot.firstChild) fill(slot, bar.element);
    // Until the board has caught up, the figures would give a roll away.
    if (asked === version || stage.shown !== steps || !session.online) return;
    asked = version;
    // If the call fails, the bar keeps its last figures until the table next changes.
    const answer = await session.call("chances", {}).catch(() => null);
    if (answer?.version === session.table.version)
      bar.show(answer.chances, session.names, session.table.winner !== null);
  };
}

/** @param {Session} session @param {Stage} stage @param {AbortSignal} signal */
async function startHints(session, stage, signal) {
  const [{ Hints }, { tutor }] = await Promise.all([import("./hints.js"), import("./tutor.js")]);
  if (signal.aborted) return;
  const hints = new Hints(session, stage);
  stage.vet = tutor(session, hints);
  addEventListener("keydown", (event) => shortcutOf(event) === "h" && hints.press(), { signal });
  stage.addEventListener("draw", () => hints.refresh(), { signal });
  session.watch(() => hints.refresh(), signal);
}

/** @param {HTMLElement} slot @param {{session: Session, stage: Stage}} context @param {AbortSignal} signal */
export async function mount(slot, { session, stage }, signal) {
  await loadStyles("coach/coach.css");
  const refreshBar = barIn(slot, session, stage);
  let started = false;
  stage.addEventListener("draw", refreshBar, { signal });
  session.watch(() => {
    refreshBar();
    const { hints, hints_for } = session.table.settings;
    // A table with no hints never loads them.
    if (started || !(hints || hints_for?.length)) return;
    started = true;
    startHints(session, stage, signal).catch(toastError);
  }, signal);
}
