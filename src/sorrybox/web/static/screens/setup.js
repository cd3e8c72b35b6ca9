/** The set-up screen: players, variants and maze. Its defaults need only the Play button. */

import { shakinCover } from "../art/covers.js";
import { icon } from "../art/icons.js";
import { lessonOffer } from "../learn/offer.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { GAMES, VARIANTS } from "../lib/games.js";
import { catchUp } from "../lib/household.js";
import { toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { setTitle } from "../lib/router.js";
import { call } from "../lib/transport.js";
import { iconButton, pageHead, toggle } from "../lib/widgets.js";
import { Equipment, fairButton } from "../setup/help.js";
import { mazeChooser } from "../setup/mazes.js";
import { lastPlan, seatOpponent, startPlanned, tidy } from "../setup/plan.js";
import { seatEditor } from "../setup/seats.js";
import { openRules } from "../table/rules.js";

/** @import { Visit } from "../lib/router.js" */
/** @import { UBuildOptions } from "../lib/types.js" */
/** @import { Plan } from "../setup/plan.js" */

/** After this long, a slow start is put down to the rules compiling. */
const PATIENCE_MS = 700;

/** @param {Plan} plan edited in place @param {() => void} changed */
function variantSwitches(plan, changed) {
  const switches = VARIANTS.map(({ key, title, blurb }) =>
    toggle(title, blurb, plan.variants[key], (on) => {
      plan.variants[key] = on;
      tidy(plan);
      changed();
    }),
  );
  const trust = t("page.claw_by_skill_blurb");
  const claw = toggle(t("page.claw_by_skill"), trust, plan.skill, (skill) => Object.assign(plan, { skill }));
  function refresh() {
    const twoSets = switches[VARIANTS.findIndex(({ key }) => key === "two_sets")].querySelector("input");
    if (twoSets) Object.assign(twoSets, { checked: plan.variants.two_sets, disabled: plan.seats.length > 2 });
  }
  return { elements: [...switches, claw], refresh };
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [game], query, signal }) {
  if (game !== "shakin" && game !== "ubuild") throw new Error(t("page.no_such_game"));
  const [defaults] = await Promise.all([call("defaults", {}), loadStyles("css/setup.css", "css/start.css")]);
  const plan = lastPlan.get();
  if (game === "shakin") plan.variants.two_sets = false;
  const opponent = query.get("opponent") ?? "";
  if (defaults.bots.includes(opponent)) seatOpponent(plan, opponent);
  const equipment = new Equipment(/** @type {UBuildOptions} */ (defaults.games.ubuild.options));
  const fair = fairButton(game, plan, equipment);
  const seats = seatEditor(game, plan, defaults, refresh);
  const variants = variantSwitches(plan, refresh);
  const unshared = h("p", { class: "aside" }, isApp && t("app.needs_server"));
  const byLink = h("p", { class: "aside" }, t("send.about"), " ", t("send.trust"));
  const play = h("button", { class: "button primary big" }, icon("play"), t("page.play"));

  function refresh() {
    seats.refresh();
    variants.refresh();
    fair.refresh();
    unshared.hidden = !isApp || plan.seats.every(({ kind }) => kind !== "open");
    byLink.hidden = plan.seats.every(({ kind }) => kind !== "link");
    play.disabled = !unshared.hidden;
  }

  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (play.getAttribute("aria-disabled")) return;
    set(play, { "aria-disabled": true });
    const waiting = setTimeout(() => fill(play, t("page.unpacking")), PATIENCE_MS);
    lastPlan.set(plan);
    try {
      // Back then leads to the start screen, which offers this game again, and not to a Play that starts another.
      await startPlanned(game, plan, equipment.design, { replace: true });
    } catch (error) {
      toastError(error);
      fill(set(play, { "aria-disabled": null }), icon("play"), t("page.play"));
    }
    clearTimeout(waiting);
  };

  const extras =
    game === "ubuild"
      ? h(
          "section",
          { class: "card stack" },
          h("h2", {}, t("page.change_game")),
          mazeChooser(equipment.usual, fair.refresh, signal),
          variants.elements,
        )
      : h("div", { class: "card poster" }, shakinCover());
  seats.element.append(unshared, byLink, fair.element);
  // Its summary names the players, and tells of the Claw only while that is played by skill.
  root.addEventListener("input", fair.refresh);
  root.addEventListener("change", fair.refresh);
  // The house rules may arrive from another device.
  catchUp();
  set(fair.element, { "data-household": true, onhousehold: fair.refresh });
  refresh();
  setTitle(GAMES[game].title);
  root.className = "page";
  const rules = iconButton("book", t("page.rules"), () => openRules(game, plan.variants), "");
  const form = h("form", { class: "setup", onsubmit }, seats.element, extras, h("footer", {}, play));
  fill(root, pageHead(GAMES[game].title, rules), lessonOffer(game), form);
}
