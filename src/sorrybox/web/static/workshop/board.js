/** The maze under construction: painted with a finger or a mouse, or worked with arrow keys. */

import { COLORS } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { fill, h, s, set } from "../lib/dom.js";
import { rove } from "../lib/roving.js";
import { announce } from "../lib/speech.js";
import { MazeDrawing } from "../maze/drawing.js";
import { allSlots, allSquares, center, distance, nearestSlot, squareAt } from "../maze/geometry.js";
import { copiesOf, holds, isBuilt, stackAt, withHome, withSorry, withWall } from "./edits.js";
import { outline } from "./overlays.js";

/** @import { Maze, Point } from "../maze/geometry.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Palette, Tool } from "./tools.js" */

// A drag builds only the walls whose middles it passes this near, and so none of those that it merely crosses.
const BRUSH = 26;
// Where the page scrolls under a finger, a drag builds only if it sets out this far sideways, or after a rest.
const SIDEWAYS_PX = 12;
const REST_MS = 300;

/** @param {PointerEvent} press @param {PointerEvent} move */
function isMeantToBuild(press, move) {
  const [across, down] = [Math.abs(move.clientX - press.clientX), Math.abs(move.clientY - press.clientY)];
  return move.timeStamp - press.timeStamp > REST_MS || across > Math.max(SIDEWAYS_PX, down);
}

/** What is on a square or in a slot, in words. @param {Maze} maze @param {string} place */
function describe(maze, place) {
  if (!place.includes("-")) {
    const spaces = COLORS.filter((color) => maze[color].home === place).map((color) =>
      t("spaces.home", { color }),
    );
    if (maze.sorry.includes(place)) spaces.push(t("spaces.sorry"));
    return spaces.length ? t("bench.spaces", { spaces }) : t("bench.empty");
  }
  if (!isBuilt(maze, place)) return t("bench.empty");
  const stack = stackAt(maze, place);
  return t(holds(stack, "barricade") ? "bench.barricade" : "spaces.wall", { color: stack.color ?? "white" });
}

export class EditingBoard {
  #ghosts = s("g");
  #stops = s("g");
  #layout = "";
  /** The places that have a stop, in order. @type {string[]} */
  #places = [];
  /** @type {{id: number, at: Point, paint: (place: string) => void} | null} */
  #stroke = null;
  /** A finger that may yet turn out to be scrolling. @type {{press: PointerEvent, place: string} | null} */
  #undecided = null;
  /** Where to mark what is wrong. */
  problems = s("g");

  /** @param {Editor} editor @param {Palette} palette */
  constructor(editor, palette) {
    this.editor = editor;
    this.palette = palette;
    this.drawing = new MazeDrawing(editor.maze);
    this.drawing.top.append(this.problems, this.#ghosts);
    set(this.drawing.svg, {
      role: "group",
      "aria-label": t("bench.keys"),
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#move(event),
      onpointerleave: () => this.#preview(null),
      onpointerup: () => this.#beginStroke(),
      onlostpointercapture: () => (this.#stroke = this.#undecided = null),
      ontouchmove: (event) => this.#stroke && event.cancelable && event.preventDefault(),
    }).append(this.#stops);
    this.element = h("div", { class: "bench-board" }, this.drawing.svg);
    palette.onchange = () => this.#offer();
    editor.watch(() => {
      this.drawing.setMaze(editor.maze);
      this.#offer();
      this.#comeIntoView();
    });
  }

  /** Shows a change that was made from further down the page, once any dialog has given the focus back. */
  #comeIntoView() {
    const layout = JSON.stringify({ ...this.editor.maze, name: "" });
    const changed = layout !== this.#layout;
    this.#layout = layout;
    if (changed && !this.#stroke)
      queueMicrotask(() => this.element.getBoundingClientRect().top < 0 && scrollTo(0, 0));
  }

  get #onSquares() {
    return this.palette.tool === "home" || this.palette.tool === "sorry";
  }

  /**
   * What a stroke does to each place on its way. Its first place decides whether it builds or takes away.
   * @param {string} first
   * @param {Tool} tool
   * @returns {(place: string) => void}
   */
  #brush(first, tool) {
    const { editor, palette } = this;
    const [gesture, { repeat }, { maze }] = [Symbol(), palette, editor];
    if (tool === "home") {
      const here = COLORS.filter((color) => maze[color].home === first);
      if (here.length && !here.includes(palette.home)) palette.home = here[0];
      this.#preview(null);
      // Picking a Home up moves nothing, not even its copies.
      const moved = (/** @type {string} */ place) =>
        place === maze[palette.home].home ? maze : withHome(maze, place, palette.home, repeat);
      return (place) => editor.rebuild(moved(place), gesture);
    }
    if (tool === "sorry") {
      const removing = maze.sorry.includes(first);
      return (place) => editor.rebuild(withSorry(editor.maze, place, { removing, repeat }), gesture);
    }
    const removing = holds(stackAt(maze, first), tool);
    return (place) => editor.rebuild(withWall(editor.maze, place, tool, { removing, repeat }), gesture);
  }

  /** @param {Point} point */
  #placeAt(point) {
    const { size } = this.editor.maze;
    return this.#onSquares ? squareAt(point, size) : nearestSlot(point, this.#places, size);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const place = this.#placeAt(this.drawing.pointOf(event));
    if (!place || event.button || !event.isPrimary) return;
    this.drawing.svg.setPointerCapture(event.pointerId);
    this.#undecided = { press: event, place };
    const mayScroll =
      event.pointerType !== "mouse" && getComputedStyle(this.drawing.svg).touchAction !== "none";
    if (mayScroll) this.#preview(place);
    else this.#beginStroke();
  }

  #beginStroke() {
    if (!this.#undecided) return;
    const { press, place } = this.#undecided;
    this.#undecided = null;
    const paint = this.#brush(place, this.palette.tool);
    this.#stroke = { id: press.pointerId, at: this.drawing.pointOf(press), paint };
    this.#stroke.paint(place);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#undecided && !isMeantToBuild(this.#undecided.press, event)) return;
    this.#beginStroke();
    const [to, stroke] = [this.drawing.pointOf(event), this.#stroke];
    if (stroke?.id !== event.pointerId) return this.#preview(stroke ? null : this.#placeAt(to));
    // A quick drag reports few points, so the way between them is walked.
    const [from, passed] = [stroke.at, new Set()];
    const steps = Math.ceil(distance(from, to) / 10);
    for (let step = 1; step <= steps; step++) {
      const point = {
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
      };
      const place = this.#placeAt(point);
      if (place && (this.#onSquares || distance(point, center(place, this.editor.maze.size)) < BRUSH))
        passed.add(place);
    }
    stroke.at = to;
    for (const place of passed) stroke.paint(place);
  }

  /** Outlines where a press would build, and the Home that is in hand. @param {string | null} place */
  #preview(place) {
    const [{ maze }, { repeat, tool, home }] = [this.editor, this.palette];
    const places = place ? copiesOf(place, maze.size, repeat) : [];
    fill(
      this.#ghosts,
      places.map((each) => outline(each, maze.size, "preview")),
      tool === "home" && outline(maze[home].home, maze.size, "in-hand"),
    );
  }

  /** Gives the keyboard a stop at each place that the tool works on. */
  #offer() {
    const { maze } = this.editor;
    const open = allSlots(maze.size, maze.sorry);
    const slots = allSlots(maze.size).filter((slot) => open.includes(slot) || isBuilt(maze, slot));
    const places = this.#onSquares ? allSquares(maze.size) : slots;
    if (`${places}` !== `${this.#places}`) this.#layStops(places);
    for (const [index, place] of places.entries())
      this.#stops.children[index].setAttribute(
        "aria-label",
        t("bench.place", { place, what: describe(maze, place) }),
      );
    this.#preview(null);
  }

  /** @param {string[]} places */
  #layStops(places) {
    const { size } = this.editor.maze;
    const focused = this.#places[[...this.#stops.children].findIndex((stop) => stop.matches(":focus"))];
    const stops = places.map((place) => {
      /** @param {KeyboardEvent} event */
      const onkeydown = ({ key }) =>
        ["Delete", "Backspace"].includes(key) && !this.#onSquares && this.#use(place, "erase");
      const element = set(outline(place, size, "place"), { role: "button", "data-place": place, onkeydown });
      return { element, place, ...center(place, size) };
    });
    this.#places = places;
    fill(this.#stops, ...stops.map(({ element }) => element));
    const rest = rove(stops, ({ place }) => this.#use(place, this.palette.tool));
    if (!focused) return;
    const was = center(focused, size);
    const [nearest] = [...stops].sort((one, other) => distance(one, was) - distance(other, was));
    rest(nearest);
    nearest.element.focus();
  }

  /** @param {string} place @param {Tool} tool */
  #use(place, tool) {
    this.#brush(place, tool)(place);
    const what = describe(this.editor.maze, place);
    announce(t(tool === "home" ? "bench.home_in_hand" : "bench.built", { place, what }));
  }
}
