/** Brings reactions to a table once someone is at it on another device. Until then, none of them loads. */

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */

/** @param {Session} session */
function hasCompany({ table, me, online }) {
  const isOther = table.seats.some(
    ({ kind, holder, present, program }) => kind === "human" && holder !== me.holder && present && !program,
  );
  return online && (isOther || (me.seats.length > 0 && table.watchers > 0));
}

/** @param {HTMLElement} _ @param {{session: Session, stage: Stage}} context @param {AbortSignal} signal */
export async function mount(_, { session, stage }, signal) {
  await new Promise((resolve) => session.watch(() => hasCompany(session) && resolve(null), signal));
  const { startReactions } = await import("./reactions.js");
  const button = await startReactions(session, stage, signal);
  session.watch(() => (button.hidden = !hasCompany(session)), signal);
}
