/** Setting up a game with the real box: which one, who plays, and the maze to build. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { catchUp, memberNamed } from "../lib/household.js";
import { call } from "../lib/transport.js";
import { button, iconButton, pageHead, segments } from "../lib/widgets.js";
import { differences, differs } from "../setup/design.js";
import { Equipment } from "../setup/help.js";
import { mazeChooser } from "../setup/mazes.js";
import { inTurnOrder, lastPlan, NO_VARIANTS } from "../setup/plan.js";
import { seatEditor } from "../setup/seats.js";
import { openRules } from "../table/rules.js";
import { lastChoices, newGame } from "./game.js";
import { openPlan, reconstructionNote } from "./plan.js";

/** @import { GameName, UBuildOptions } from "../lib/types.js" */
/** @import { Plan } from "../setup/plan.js" */

/** The people of the last game on the screen. @returns {Plan} */
function firstPlan() {
  const plan = lastPlan.get();
  const seats = plan.seats.map(({ kind, name, color }) => ({
    kind: "human",
    name: kind === "human" ? name : "",
    color,
  }));
  return { ...plan, variants: { ...NO_VARIANTS }, seats };
}

/** @param {import("./screen.js").Showing} showing */
export async function setUp({ root, signal, begin }) {
  const [defaults] = await Promise.all([call("defaults", {}), loadStyles("css/setup.css")]);
  if (signal.aborted) return;
  const choices = lastChoices.get() ?? { game: /** @type {GameName} */ ("ubuild"), plan: firstPlan() };
  const { plan } = choices;
  const equipment = new Equipment(/** @type {UBuildOptions} */ (defaults.games.ubuild.options));
  const [players, about, note] = [h("div"), h("p", { class: "soft" }), h("div", { class: "stack" })];
  function showNote() {
    const rules = equipment.linesBeyondMaze;
    fill(
      note,
      rules.length > 0 && [h("p", {}, t("fair.house_rules")), rules],
      reconstructionNote(equipment.design, equipment.usual.maze),
    );
  }
  const building = h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("box.build")),
    mazeChooser(equipment.usual, showNote, signal),
    note,
    button(t("box.plan"), () => openPlan(equipment.design), { icon: "brick" }),
  );

  /** @param {GameName} game */
  function choose(game) {
    choices.game = game;
    const editor = seatEditor(game, plan, defaults, () => editor.refresh(), { peopleOnly: true });
    editor.refresh();
    fill(players, editor.element);
    fill(about, t(`box.about.${game}`));
    building.hidden = game !== "ubuild";
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    lastChoices.set(choices);
    const { game } = choices;
    const players = inTurnOrder(game, plan).map(({ name, color }) => ({
      name: name.trim(),
      color,
      member: memberNamed(name)?.id,
    }));
    const design = game === "ubuild" ? equipment.design : null;
    const evened = differs(differences(design ?? {}, equipment.usual), equipment.house);
    begin(newGame({ game, players, design, evened }));
  }

  /** @type {[GameName, string][]} */
  const games = [
    ["ubuild", GAMES.ubuild.title],
    ["shakin", GAMES.shakin.title],
  ];
  const choice = segments(t("box.which"), games, choices.game, choose);
  const which = h("section", { class: "card stack which-box" }, choice, about);
  const play = h("button", { class: "button primary big" }, icon("play"), t("page.play"));
  choose(choices.game);
  showNote();
  // The house rules may arrive from another device.
  catchUp();
  set(note, { "data-household": true, onhousehold: showNote });
  root.className = "page";
  const rules = iconButton("book", t("page.rules"), () => openRules(choices.game, plan.variants), "");
  const form = h("form", { class: "setup", onsubmit }, which, players, building, h("footer", {}, play));
  fill(root, pageHead(t("box.title"), rules), form);
}
