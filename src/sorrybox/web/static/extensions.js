/** Where the workshop, the coach and game links join the screens. Their modules load only when a screen needs them. */
import { h } from "./lib/dom.js";
import { toastError } from "./lib/messages.js";

/** @import { Design, Table } from "./lib/types.js" */
/** @import { Session } from "./table/session.js" */
/** @import { Stage } from "./table/stage.js" */

/**
 * What each place hands to the modules that join it.
 * @typedef {object} Places
 * @property {{offer: (table: {id: string}) => void}} start in the start screen's footer; `offer` names the last game
 * @property {{chosen: Design, choose: (design: Design) => void}} mazes in the set-up screen's maze dialog
 * @property {{table: Table, design: Design}} leftover beside the rematch in the leftover maze
 * @property {{session: Session, stage: Stage}} table under the players, while a game is on
 * @property {{session: Session}} settings in a table's settings
 * @property {{session: Session}} ending under the rematch on the end screen: one short row each
 * @property {{session: Session}} review on the end screen, once "Look back" is opened
 * @property {{table: Table, stage: Stage, query: URLSearchParams}} replay above the replay's buttons
 */
/**
 * @template Context
 * @typedef {() => Promise<(slot: HTMLElement, context: Context, signal: AbortSignal) => unknown>} Loader
 */

/** @type {{[Place in keyof Places]: Loader<Places[Place]>[]}} */
const EXTENSIONS = {
  start: [() => import("./relatives/network.js").then(({ remind }) => remind)],
  mazes: [() => import("./workshop/library.js").then(({ offerMazes }) => offerMazes)],
  leftover: [() => import("./workshop/verdict.js").then(({ leftoverVerdict }) => leftoverVerdict)],
  table: [
    () => import("./lib/household.js").then(({ mount }) => mount),
    () => import("./coach/table.js").then(({ mount }) => mount),
    () => import("./relatives/company.js").then(({ mount }) => mount),
  ],
  settings: [
    () => import("./language/settings.js").then(({ mount }) => mount),
    () => import("./coach/settings.js").then(({ mount }) => mount),
  ],
  ending: [
    () => import("./household/ending.js").then(({ mount }) => mount),
    () => import("./ladder/ending.js").then(({ mount }) => mount),
  ],
  review: [() => import("./coach/review.js").then(({ mount }) => mount)],
  replay: [
    () => import("./coach/replay.js").then(({ mount }) => mount),
    () => import("./position/sharing.js").then(({ mount }) => mount),
  ],
};

/** Opens "Send this game". @param {Session} session */
export const sendGame = (session) =>
  import("./send/dialog.js").then(({ openSending }) => openSending(session), toastError);

/**
 * Adds a module to a place. The offline app joins this way, so that the served page knows nothing of it.
 * @template {keyof Places} Place
 * @param {Place} place
 * @param {Loader<Places[Place]>} load
 */
export function join(place, load) {
  EXTENSIONS[place].push(load);
}

/**
 * An element that the place's modules fill as they arrive.
 * @template {keyof Places} Place
 * @param {Place} place
 * @param {Places[Place]} context
 * @param {AbortSignal} signal aborted when the element is no longer shown
 */
export function extend(place, context, signal) {
  const slot = h("div", { class: "extension stack" });
  for (const load of EXTENSIONS[place]) {
    load()
      .then((mount) => signal.aborted || mount(slot, context, signal))
      .catch((error) => signal.aborted || slot.append(h("p", { class: "soft" }, error.message)));
  }
  return slot;
}
