/** The U-Build table: the maze with its pawns, traces and dice, and the ways to play on it. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, s, set } from "../lib/dom.js";
import { animate } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { brick } from "../maze/bricks.js";
import { MazeDrawing } from "../maze/drawing.js";
import { center, isUpright, translate } from "../maze/geometry.js";
import { stamp } from "../table/effects.js";
import { Hand } from "./hand.js";
import { Layout } from "./layout.js";
import { Lights } from "./lights.js";
import { lookOf, Pawns } from "./pawns.js";
import { listenForPointer } from "./pointer.js";
import { Spaces } from "./spaces.js";
import { trace } from "./traces.js";
import { Tray } from "./tray.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Board, BoardHost, Choices, Details, Message, Refusal, Step, Table, UBuildOptions, UBuildView, WallMove } from "../lib/types.js" */
/** @import { Chip } from "../table/chip.js" */

const REFUSING_MS = 1400;

/** @param {UBuildView} view @param {Color} color */
const isIced = (view, color) =>
  Object.keys(view.pawns[color]).some((name) => lookOf(view, color, name) === "frozen");

/** A colour's progress for its name tag: whether it has tagged, and which pawns are Home. @param {UBuildView} view @param {Color} color */
function progress(view, color) {
  const tagged = view.tagged.includes(color);
  const safe = Object.entries(view.pawns[color]).map(
    ([name, space]) => space === "home" && (tagged || name !== "large"),
  );
  const frozen = isIced(view, color);
  const stage = frozen ? "frozen" : tagged ? "tagged" : "untagged";
  const label = t(`name_tag.${stage}`, { color, home: safe.filter(Boolean).length });
  const pips = safe
    .sort()
    .reverse()
    .map((home) => h("i", { class: home ? "safe" : "" }));
  const attributes = {
    class: `${color} ${tagged ? "tagged" : ""}`,
    role: "img",
    "aria-label": label,
    title: label,
  };
  return h("span", attributes, icon(frozen ? "snow" : "flag"), pips);
}

/** @implements {Board} */
export default class UBuildBoard {
  #traces = s("g");
  #advice = s("g");
  /** Called when the lights have been drawn afresh, for the guide to add its own. */
  handChanged = () => {};

  /** @param {Table} table @param {Chip[]} chips @param {BoardHost} host */
  constructor(table, chips, host) {
    const options = /** @type {UBuildOptions} */ (table.options);
    const { maze } = options;
    const sets = table.seats.map((seat) => seat.colors);
    const colors = sets.flat();
    this.chips = chips;
    this.host = host;
    this.view = /** @type {UBuildView} */ (table.view);
    this.drawing = new MazeDrawing(maze, colors);
    this.drawing.marks.append(this.#traces);
    this.layout = new Layout(maze, colors);
    this.pawns = new Pawns(this.drawing, this.layout);
    this.hand = new Hand(this.pawns, this.layout, sets, host, () => this.#showHand());
    this.lights = new Lights(this.drawing, this.hand);
    this.spaces = new Spaces(this.drawing, this.hand, this.lights);
    this.dice = new Tray(options, (die) => this.#pickDie(die));
    this.drawing.top.append(this.#advice);
    this.element = this.drawing.svg;
    this.tray = this.dice.element;
    listenForPointer(this.drawing, this.hand, this.lights);
  }

  #showHand() {
    const { hand } = this;
    const inviting = hand.promising && !hand.choices.red_ends_moving;
    this.lights.draw();
    this.spaces.draw(this.view);
    this.dice.highlight(hand.tool && (hand.tool === "move" ? "blue" : "red"), inviting);
    set(this.element, { "data-active": hand.active });
    if (hand.active) this.host.instruct(hand.instruction);
    this.handChanged();
  }

  /** @param {"blue" | "red"} die */
  #pickDie(die) {
    const { hand, view } = this;
    if (!view.roll) this.host.act("roll");
    else if (!hand.active) this.host.explain("roll");
    else if (hand.tool === "claw" && (die === "blue" || hand.pawn === hand.candidates().at(-1)))
      hand.putDown();
    else if (hand.tool === (die === "blue" ? "move" : "claw")) hand.cycle(hand.candidates());
    else if (die === "blue" && hand.choices.moves.length) hand.use("move");
    else if (die === "red" && hand.power) hand.use(hand.power);
    else if (die === "red" && view.roll.red === "ignore") this.host.instruct(t("tray.ignoring"));
    else this.host.instruct(die === "blue" ? t("tray.blue_idle") : t("tray.red_idle"));
  }

  /** @param {UBuildView} view @param {Step[]} steps */
  draw(view, steps) {
    if (`${view.white}` !== this.element.dataset.white) this.drawing.setWhite(view.white);
    this.element.dataset.white = `${view.white}`;
    this.element.classList.toggle("ignoring", view.roll?.red === "ignore");
    this.view = view;
    this.pawns.draw(view);
    this.dice.draw(view);
    this.spaces.draw(view);
    for (const chip of this.chips)
      fill(
        chip.progress,
        chip.seat.colors.map((color) => progress(view, color)),
      );
    const last = steps.at(-1);
    const turn = (last?.turn ?? 0) + (last?.details.kind === "end" ? 1 : 0);
    const recent = steps.filter((step) => step.turn >= turn - 1).map(({ details }) => details);
    const paint = (/** @type {Details} */ action) =>
      action.kind === "move" ? action.color : this.chips[action.seat].seat.color;
    fill(
      this.#traces,
      recent.map((action) => trace(action, this.layout, paint(action))),
    );
    this.suggest([]);
  }

  /** @param {Step & {view: UBuildView}} step */
  async play({ details, view }) {
    const before = this.view;
    if (details.kind === "roll") await this.dice.roll(view, this.element);
    else if (details.kind === "wall") await this.#carryWall(details);
    else if (details.kind === "move") await this.pawns.walk(details, view);
    else if (details.kind === "held" || details.kind === "dropped") await this.pawns.claw(details, view);
    if (!("color" in details) || view.phase === "over") return;
    const { color } = details;
    this.pawns.draw(view);
    if (details.kind === "dropped") await stamp(this.element, t("stamp.dropped"), color);
    else if (view.tagged.includes(color) && !before.tagged.includes(color)) {
      sound("tag");
      await stamp(this.element, t("stamp.tag"), color);
    } else if (isIced(view, color) && !isIced(before, color))
      await stamp(this.element, t("stamp.frozen"), "blue");
    else if (details.kind === "move" && details.to === "home") sound("home");
  }

  /** @param {WallMove} move */
  async #carryWall({ from, to }) {
    const { drawing } = this;
    const white = [...this.view.white];
    white.splice(white.indexOf(from), 1);
    drawing.setWhite(white);
    delete this.element.dataset.white;
    const flying = drawing.top.appendChild(s("g", {}, brick("white", isUpright(to))));
    const [a, b] = [from, to].map((slot) => center(slot, drawing.maze.size));
    const turn = isUpright(from) === isUpright(to) ? 0 : 90;
    const transform = [
      `${translate(a)} rotate(${turn}deg) scale(1)`,
      `${translate({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - 40 })} rotate(${turn / 2}deg) scale(1.6)`,
      `${translate(b)} rotate(0deg) scale(1)`,
    ];
    await animate(flying, { transform }, 560);
    flying.remove();
    sound("brick");
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    if (choices || this.hand.active) this.hand.offer(choices);
  }

  /** Shakes the wall that a refusal blames, if it blames one. @param {Refusal} refusal */
  refuse({ message }) {
    const { obstacle, source } = message.facts;
    const slot = /** @type {Message | undefined} */ (obstacle)?.facts.slot ?? source;
    const blamed = [...this.drawing.walls.querySelectorAll(".wall")].filter(
      (wall) => wall.getAttribute("data-slot") === slot,
    );
    for (const wall of blamed) {
      // Whatever the table's speed, and with a mark that needs no motion.
      wall.classList.remove("refusing");
      wall.getBoundingClientRect();
      wall.classList.add("refusing");
      setTimeout(() => wall.classList.remove("refusing"), REFUSING_MS);
    }
  }

  /** @type {Board["suggest"]} */
  suggest(actions, marks) {
    fill(
      this.#advice,
      marks?.(this.layout, this.view),
      actions.map((action) => trace(action, this.layout, "advice")),
    );
  }

  focus() {
    return this.spaces.focus();
  }

  /** @param {string} key */
  press(key) {
    const { hand } = this;
    if (key === "p") this.#pickDie("blue");
    else if (key === "escape") hand.putDown();
    else if (key === "w" || key === "c") this.#pickDie("red");
    else return false;
    this.focus();
    return true;
  }
}
