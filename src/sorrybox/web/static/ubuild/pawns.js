/** The pawns on the board: placing them, and their walks, hops, bumps and flights in the Claw. */
import { pawnArt } from "../art/pawn.js";
import { clawArt } from "../art/props.js";
import { s } from "../lib/dom.js";
import { animate } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { distance, slotName, translate } from "../maze/geometry.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Claw, Move, UBuildView } from "../lib/types.js" */
/** @import { MazeDrawing } from "../maze/drawing.js" */
/** @import { Point } from "../maze/geometry.js" */
/** @import { Layout, Spot } from "./layout.js" */
/** @typedef {{id: string, color: Color, name: string, space: string, spot: Spot, element: SVGGElement, art: SVGGElement}} Pawn */

/** How far above the board the Claw comes from. */
const SKY = 1300;

/** @param {Spot} spot @param {number} lift */
export const pose = ({ x, y, scale }, lift = 0) =>
  `${translate({ x, y: y - lift })} scale(${scale * (1 + lift / 250)})`;

/**
 * How a pawn looks: asleep until tagged, in ice while frozen, and with a flag once it has tagged.
 * @param {UBuildView} view
 * @param {Color} color
 * @param {string} name
 */
export function lookOf(view, color, name) {
  const tagged = view.tagged.includes(color);
  if (name === "large") return tagged ? "tagged" : "";
  if (!tagged) return "waiting";
  return view.frozen.includes(color) && view.pawns[color][name] !== "home" ? "frozen" : "";
}

export class Pawns {
  /** @type {Pawn[]} */
  all = [];

  /** @param {MazeDrawing} drawing @param {Layout} layout */
  constructor(drawing, layout) {
    this.drawing = drawing;
    this.layout = layout;
    for (const color of drawing.colors) {
      for (const name of ["large", "small1", "small2"]) {
        const id = `${color} ${name}`;
        const art = pawnArt(color, name === "large");
        const ring = s("ellipse", { class: "ring", cy: 30, rx: 38, ry: 15 });
        const element = s("g", { class: "piece", "data-pawn": id }, ring, art);
        this.all.push({ id, color, name, space: "", spot: { x: 0, y: 0, scale: 1 }, element, art });
      }
    }
  }

  /** @param {Color} color @param {string} name */
  get(color, name = "large") {
    return this.all.find(({ id }) => id === `${color} ${name}`) ?? this.all[0];
  }

  /** The pawns whose bodies are within reach of a point, nearest first. @param {Point} point @param {number} reach */
  near(point, reach) {
    const gap = (/** @type {Pawn} */ { spot }) => distance(point, spot) - 30 * spot.scale;
    return this.all.filter((pawn) => gap(pawn) <= reach).sort((a, b) => gap(a) - gap(b));
  }

  /** @param {Pawn} pawn @param {Spot} spot */
  #put(pawn, spot) {
    pawn.spot = spot;
    pawn.element.style.transform = pose(spot);
  }

  /** @param {UBuildView} view */
  draw(view) {
    for (const pawn of this.all) {
      const [from, drawn] = [pawn.spot, pawn.space !== ""];
      pawn.space = view.pawns[pawn.color][pawn.name];
      pawn.element.dataset.space = pawn.space;
      pawn.art.setAttribute("class", `pawn ${pawn.color} ${lookOf(view, pawn.color, pawn.name)}`);
      this.#put(pawn, this.layout.spot(pawn.color, pawn.name, view.pawns[pawn.color]));
      if (drawn && distance(from, pawn.spot))
        animate(pawn.element, { transform: [pose(from), pose(pawn.spot)] }, 200);
    }
    const backToFront = [...this.all].sort((a, b) => a.spot.y - b.spot.y);
    this.drawing.pieces.replaceChildren(...backToFront.map(({ element }) => element));
  }

  /** @param {Pawn} pawn @param {Spot} to @param {number} height @param {number} ms */
  #hop(pawn, to, height, ms) {
    const from = pawn.spot;
    const peak = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, scale: (from.scale + to.scale) / 2 };
    this.#put(pawn, to);
    return animate(pawn.element, { transform: [pose(from), pose(peak, height), pose(to)] }, ms);
  }

  /** Walks a move's route, square by square. @param {Move} move @param {UBuildView} view */
  async walk({ color, pawn: name, route, hops, bump }, view) {
    const pawn = this.get(color, name);
    this.drawing.pieces.append(pawn.element);
    const first = this.layout.alone(name, route[0]);
    if (distance(first, pawn.spot) > 50) await this.#hop(pawn, first, 12, 170);
    for (let index = 1; index < route.length; index++) {
      const last = index === route.length - 1;
      const to = last
        ? this.layout.spot(color, name, view.pawns[color])
        : this.layout.alone(name, route[index]);
      const bounce = bump && last;
      const overWall = hops.includes(slotName(route[index - 1], route[index]));
      const under = bounce && this.all.find((other) => other !== pawn && other.space === route[index - 1]);
      if (under) animate(under.art, { scale: ["1", "1.25 0.6", "0.9 1.12", "1"] }, 380);
      sound(bounce ? "bump" : overWall ? "hop" : "step");
      await (bounce || overWall ? this.#hop(pawn, to, 52, 380) : this.#hop(pawn, to, 15, 190));
    }
  }

  /** The Claw comes down for a large pawn, and carries it off or lets it slip. @param {Claw} grip @param {UBuildView} view */
  async claw({ kind, color }, view) {
    const pawn = this.get(color);
    const from = pawn.spot;
    const to = this.layout.spot(color, "large", view.pawns[color]);
    const sky = (/** @type {Spot} */ spot) => pose({ ...spot, y: spot.y - SKY });
    const claw = s("g", {}, clawArt(2 * SKY));
    claw.style.transform = sky(to);
    this.drawing.pieces.append(pawn.element);
    this.drawing.top.append(claw);
    await animate(claw, { transform: [sky(from), pose(from)] }, 600, "ease-out");
    sound("brick");
    const carried =
      kind === "held" ? [pose(from), pose(from, 60), pose(to, 60), pose(to)] : [pose(from), pose(from, 60)];
    const ms = kind === "held" ? 1200 : 450;
    this.#put(pawn, to);
    await Promise.all([claw, pawn.element].map((element) => animate(element, { transform: carried }, ms)));
    sound(kind === "held" ? "sorry" : "slide");
    const fall = [pose(from, 60), pose(from), pose(from, 14), pose(from)];
    await Promise.all([
      animate(claw, { transform: [carried[carried.length - 1], sky(to)] }, 450, "ease-in"),
      kind === "dropped" && animate(pawn.element, { transform: fall }, 450, "ease-in"),
    ]);
    claw.remove();
  }
}
