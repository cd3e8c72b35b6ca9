/** The maze for keyboards and screen readers: a grid of labelled squares, and the slots while a wall is moved. */

import { COLORS } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { s, set } from "../lib/dom.js";
import { rove } from "../lib/roving.js";
import { allSlots, allSquares, center } from "../maze/geometry.js";
import { lookOf } from "./pawns.js";
import { slotOutline } from "./traces.js";

/** @import { UBuildView } from "../lib/types.js" */
/** @import { MazeDrawing } from "../maze/drawing.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Lights } from "./lights.js" */

export class Spaces {
  /** @param {MazeDrawing} drawing @param {Hand} hand @param {Lights} lights */
  constructor({ svg, maze }, hand, lights) {
    this.maze = maze;
    this.hand = hand;
    /** @param {string} place @param {SVGElement} element */
    function stop(place, element) {
      set(element, {
        "data-place": place,
        onfocus: () => element.matches(":focus-visible") && lights.preview(place),
      });
      return { place, element, ...center(place, maze.size) };
    }
    this.squares = allSquares(maze.size).map((square) => {
      const { x, y } = center(square, maze.size);
      const box = { x: x - 46, y: y - 46, width: 92, height: 92, rx: 14 };
      return stop(square, s("rect", { class: "stop", role: "gridcell", ...box }));
    });
    this.slots = allSlots(maze.size, maze.sorry).map((slot) =>
      stop(slot, set(slotOutline(slot, maze.size, "stop", 90, 40), { role: "button" })),
    );
    const rows = Array.from({ length: maze.size }, (_, row) => {
      const cells = this.squares.slice(row * maze.size, (row + 1) * maze.size).map(({ element }) => element);
      return s("g", { role: "row", "aria-label": t("spaces.row", { row: maze.size - row }) }, cells);
    });
    this.slotGroup = s(
      "g",
      { role: "group", "aria-label": t("spaces.slots") },
      this.slots.map(({ element }) => element),
    );
    set(svg, { role: "group", "aria-label": t("spaces.board") });
    svg.append(s("g", { role: "grid", "aria-label": t("spaces.maze") }, rows), this.slotGroup);
    this.restOnSquare = rove(this.squares, ({ place }) => this.#choose(place));
    this.restOnSlot = rove(this.slots, ({ place }) => hand.chooseSlot(place));
  }

  /** @param {string} square */
  #pawnsOn(square) {
    return this.hand.pawns.all.filter(({ color, space }) =>
      this.hand.layout.squares(color, space).includes(square),
    );
  }

  /** @param {string} square */
  #choose(square) {
    const { hand } = this;
    const here = this.#pawnsOn(square);
    const able = here.filter((pawn) => hand.options(pawn).length);
    if (hand.optionAt(square) || !here.length) hand.sendTo(square);
    else hand.cycle(able.length ? able : here);
  }

  /** @param {string} slot @param {UBuildView} view */
  #wallIn(slot, view) {
    const walls = [
      ...COLORS.filter((color) => this.maze[color].walls.includes(slot)),
      ...view.white.filter((white) => white === slot).map(() => "white"),
    ];
    return walls.length > 1
      ? t("spaces.barricade")
      : walls.length
        ? t("spaces.wall", { color: walls[0] })
        : "";
  }

  /** @param {string} square @param {UBuildView} view */
  #describe(square, view) {
    const { maze } = this;
    const home = COLORS.find((color) => maze[color].home === square);
    const option = this.hand.optionAt(square);
    const here = center(square, maze.size);
    const walls = this.slots
      .filter(({ place }) => place.includes(square) && this.#wallIn(place, view))
      .map(({ place, x, y }) => {
        const side = x < here.x ? "left" : x > here.x ? "right" : y < here.y ? "above" : "below";
        return t(`spaces.side.${side}`, { wall: this.#wallIn(place, view) });
      });
    return [
      square,
      option &&
        (option.kind === "move" ? t("spaces.move_here", { count: option.cost }) : t("spaces.carry_here")),
      home && t("spaces.home", { color: home }),
      maze.sorry.includes(square) && t("spaces.sorry"),
      ...this.#pawnsOn(square).map((pawn) => {
        const { color, name } = pawn;
        const look = lookOf(view, color, name);
        const notes = [
          t(name === "large" ? "spaces.large_pawn" : "spaces.small_pawn", { color }),
          look && t(`spaces.look.${look}`),
          pawn === this.hand.pawn && t("spaces.chosen"),
        ];
        return t("spaces.pawn", { notes: notes.filter(Boolean) });
      }),
      ...walls,
    ];
  }

  /** @param {UBuildView} view */
  draw(view) {
    const { hand } = this;
    for (const { place, element } of this.squares) {
      element.setAttribute("aria-label", this.#describe(place, view).filter(Boolean).join("; "));
    }
    this.slotGroup.classList.toggle("idle", hand.tool !== "wall");
    if (hand.tool !== "wall") return;
    const offered = hand.wall ? hand.gaps : hand.walls;
    for (const { place, element } of this.slots) {
      const use = offered.includes(place) ? (hand.wall ? "put" : "pick") : "idle";
      const [one, other] = place.split("-");
      const label = t(`spaces.slot.${use}`, {
        what: this.#wallIn(place, view) || t("spaces.gap"),
        one,
        other,
      });
      set(element, { "aria-label": label, "aria-pressed": place === hand.wall });
    }
  }

  /** Focuses the piece in hand, or the first that could be picked up. */
  focus() {
    const { hand } = this;
    const pawn = hand.pawn ?? hand.candidates()[0];
    const place = pawn ? hand.layout.squares(pawn.color, pawn.space)[0] : (hand.wall ?? hand.walls[0]);
    const stop = [...this.squares, ...this.slots].find((stop) => stop.place === place);
    if (!stop) return false;
    (pawn ? this.restOnSquare : this.restOnSlot)(stop);
    stop.element.focus();
    return true;
  }
}
