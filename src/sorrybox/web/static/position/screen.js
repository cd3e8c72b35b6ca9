/** A position from a link, to look at and to play from. */
import { t } from "../lib/catalogue.js";
import { fill } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";
import { startTable } from "../lib/tables.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { lastPlan, lastSpeed, USUAL_BOT } from "../setup/plan.js";
import { Stage } from "../table/stage.js";

/** @import { Table } from "../lib/types.js" */
/** @import { Visit } from "../lib/router.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [code = ""], signal }) {
  const position = await call("position", { code });
  const { game, view, player, sets } = position;
  const seats = sets.map((colors) => {
    const name = { key: "name.person", facts: { color: colors[0] } };
    return { name, color: colors[0], colors, kind: "human", bot: null, holder: null, present: true };
  });
  const table = /** @type {Table} */ (/** @type {unknown} */ ({ ...position, seats }));
  const frame = { title: t("position.title"), back: "#/" };
  const stage = await Stage.load(table, { act() {}, explain() {}, instruct() {} }, frame);
  if (signal.aborted) return;

  /** @param {string} others who plays the seats that are not to move */
  function play(others) {
    const wish = {
      game,
      start: code,
      seats: sets.map((_, seat) => (seat === player ? "human" : others)),
      settings: /** @type {const} */ ({
        claw: lastPlan.get().skill ? "skill" : "chance",
        speed: lastSpeed.get(),
      }),
    };
    return startTable(wish, { replace: true }).catch(toastError);
  }

  const { color } = seats[player];
  stage.element.classList.add("replay");
  fill(root, stage.element);
  stage.draw(view, []);
  stage.spotlight(player);
  stage.say(stage.turnTitle(player), "");
  stage.talk.append(button(t("position.together"), () => play("human"), { icon: "person" }));
  fill(
    stage.buttons,
    button(t("position.against_bots", { color }), () => play(USUAL_BOT), { icon: "play", kind: "primary" }),
  );
  setTitle(frame.title);
}
