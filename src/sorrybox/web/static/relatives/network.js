/** The switch that lets phones on the home network join. Only the server's own machine is shown it. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { announce } from "../lib/speech.js";
import { ownersKey } from "../lib/tables.js";
import { call } from "../lib/transport.js";
import { button, singleTap } from "../lib/widgets.js";

/** Without `on`, it only asks. @param {boolean} [on] */
const turn = async (on) =>
  isApp ? "none" : (await call("home_network", { home_key: ownersKey.get(), on })).switch;

/**
 * Something that holds a link, with the switch, and made anew whenever that is pressed.
 * @param {() => Promise<{reachable: boolean, content: import("../lib/dom.js").Child}>} make
 */
export async function withNetworkSwitch(make) {
  const element = h("div", { class: "stack" });
  /** @param {boolean} on */
  const press = (on) => async () => {
    // A refusal may mean that the server has restarted, so the link is made again either way.
    await turn(on).catch(toastError);
    const state = await draw().catch(toastError);
    if (state === "on") announce(t("phones.is_on"));
    /** @type {HTMLElement | null} */ (element.querySelector(".network button"))?.focus({
      preventScroll: true,
    });
  };
  const [letIn, shutOut] = [singleTap(press(true)), singleTap(press(false))];

  async function draw() {
    const [state, { reachable, content }] = await Promise.all([turn(), make()]);
    const closed = h(
      "div",
      { class: "aside stack network" },
      h("p", {}, t("phones.only_here")),
      state === "locked" && h("p", {}, t("phones.locked")),
      state === "off" && [
        button(t("phones.let_in"), letIn, { icon: "people", kind: "primary" }),
        h("p", {}, t("phones.who")),
      ],
    );
    fill(element, !reachable && closed, content, state === "on" && openNote(shutOut));
    return state;
  }
  await draw();
  return element;
}

/** @param {(event: MouseEvent) => unknown} shutOut */
const openNote = (shutOut) =>
  h(
    "div",
    { class: "stack network" },
    h("p", { class: "soft" }, t("phones.is_on")),
    button(t("phones.shut_out"), shutOut, { icon: "lock" }),
  );

/** On the start screen, for as long as the switch is on. @param {HTMLElement} slot */
export async function remind(slot) {
  // The list of games says so if the server is away.
  if (!ownersKey.get() || (await turn().catch(() => {})) !== "on") return;
  const note = openNote(() => turn(false).then(() => note.remove(), toastError));
  slot.append(note);
}
