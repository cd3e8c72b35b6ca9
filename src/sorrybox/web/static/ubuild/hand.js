/** What the player has picked up, where the server says it may go, and what choosing a place then means. */
import { paragraph, t } from "../lib/catalogue.js";
import { sound } from "../lib/sound.js";
import { squareAt } from "../maze/geometry.js";
import { usefulClaws } from "../table/choices.js";

/** @import { BoardHost, Choices, Claw, Color, Move } from "../lib/types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Pawn, Pawns } from "./pawns.js" */

/** @type {Choices} */
const NOTHING = { moves: [], walls: [], slots: [], claws: [], takes: [], others: [] };

export class Hand {
  choices = NOTHING;
  /** @type {"move" | "wall" | "claw" | null} */
  tool = null;
  /** @type {Pawn | null} */
  pawn = null;
  /** The slot of the wall in hand. @type {string | null} */
  wall = null;

  /**
   * @param {Pawns} pawns
   * @param {Layout} layout
   * @param {Color[][]} sets each seat's colours
   * @param {BoardHost} host
   * @param {() => void} changed
   */
  constructor(pawns, layout, sets, host, changed) {
    this.sets = sets;
    this.pawns = pawns;
    this.layout = layout;
    this.host = host;
    this.changed = changed;
  }

  /** Whether the player has anything to choose on the board. */
  get active() {
    return this.choices.moves.length > 0 || this.power !== null;
  }

  /** The slots whose wall may be moved. */
  get walls() {
    return [...this.choices.walls].sort();
  }

  /** The slots that the wall in hand may go to. */
  get gaps() {
    return this.wall ? this.choices.slots.filter((slot) => slot !== this.wall) : [];
  }

  /** What the red die still allows. */
  get power() {
    if (this.walls.length) return "wall";
    return this.choices.claws.length ? "claw" : null;
  }

  /** Whether the red die has a use that may do the player some good. */
  get promising() {
    return this.walls.length + usefulClaws(this.choices).length > 0;
  }

  /** Whether the Claw is in hand, and this is one of the player's own pawns. @param {Pawn} pawn */
  isSpared(pawn) {
    return this.tool === "claw" && this.sets[this.choices.claws[0].seat].includes(pawn.color);
  }

  /** The squares that stand for an option. The Claw keeps off the player's own, if there are others. @param {Move | Claw} option */
  squaresOf({ color, to }) {
    const squares = this.layout.squares(color, to);
    const own = this.pawns.all.filter((pawn) => this.isSpared(pawn));
    const taken = own.map(({ spot }) => squareAt(spot, this.layout.maze.size));
    const clear = squares.filter((square) => !taken.includes(square));
    return clear.length ? clear : squares;
  }

  /** Where a pawn may go, by its own steps or in the Claw. @param {Pawn | null} pawn */
  options(pawn = this.pawn) {
    const { moves, claws } = this.choices;
    return [...moves, ...claws].filter(
      (option) => `${option.color} ${option.kind === "move" ? option.pawn : "large"}` === pawn?.id,
    );
  }

  /** The pawns that a tool works on. @param {string | null} tool */
  candidates(tool = this.tool) {
    return this.pawns.all.filter((pawn) => this.options(pawn)[0]?.kind === tool);
  }

  /** The option of the pawn in hand that ends on a square. @param {string | null} square */
  optionAt(square) {
    return this.options().find((option) => square && this.squaresOf(option).includes(square));
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    this.choices = choices ?? NOTHING;
    this.putDown();
  }

  /** Goes back to how the choice began. The Claw can't be undone, so only the player ever picks it up. */
  putDown() {
    this.use(this.choices.moves.length ? "move" : this.walls.length ? "wall" : null);
  }

  /** Switches tool. A pawn is picked at once, so that one tap can finish the move. @param {Hand["tool"]} tool */
  use(tool) {
    const candidates = this.candidates(tool);
    const small = tool === "move" && candidates.find(({ name }) => name !== "large");
    this.#hold(
      tool,
      tool === "claw" && candidates.length > 1 ? null : small || (candidates[0] ?? null),
      null,
    );
  }

  /** @param {Hand["tool"]} tool @param {Pawn | null} pawn @param {string | null} wall */
  #hold(tool, pawn, wall) {
    [this.tool, this.pawn, this.wall] = [tool, pawn, wall];
    this.changed();
  }

  /** Picks a pawn up, or has the refusal explained. @param {Pawn} pawn */
  pickPawn(pawn) {
    const kind = this.options(pawn)[0]?.kind;
    if (kind === "move" || kind === "claw") {
      sound("pick");
      this.#hold(kind, pawn, null);
    } else if (this.tool === "claw") this.putDown();
    else this.host.explain(`move ${pawn.id}`);
  }

  /** Picks the next of some pawns. @param {Pawn[]} pawns */
  cycle(pawns) {
    if (pawns.length) this.pickPawn(pawns[((this.pawn ? pawns.indexOf(this.pawn) : -1) + 1) % pawns.length]);
  }

  /** Picks a wall up, or has the refusal explained. @param {string} slot */
  pickWall(slot) {
    if (!this.walls.includes(slot)) return this.host.explain(`wall ${slot}`);
    sound("pick");
    this.#hold("wall", null, slot);
  }

  /** @param {string} slot */
  putWall(slot) {
    this.host.act(`wall ${this.wall} ${slot}`);
  }

  /** Puts the wall in hand in a slot, or picks up the wall that stands there. @param {string} slot */
  chooseSlot(slot) {
    if (!this.wall) this.pickWall(slot);
    else if (slot === this.wall) this.use("wall");
    else if (this.walls.includes(slot) && !this.gaps.includes(slot)) this.pickWall(slot);
    else this.putWall(slot);
  }

  /** Sends the pawn in hand to a square, or has the refusal explained. @param {string} square */
  sendTo(square) {
    const option = this.optionAt(square);
    if (option) return this.host.act(option.action);
    if (this.tool === "claw") return this.putDown();
    if (!this.pawn) return this.active ? this.host.instruct(this.instruction) : this.host.explain("roll");
    const { id, color } = this.pawn;
    const space =
      ["home", "sorry"].find((space) => this.layout.squares(color, space).includes(square)) ?? square;
    this.host.explain(`move ${id} ${space}`);
  }

  /** What to do next, for a child. */
  get instruction() {
    const mayMove = this.choices.moves.length > 0;
    if (this.wall) return t("hand.put_wall");
    if (this.tool === "wall") return t(mayMove ? "hand.pick_wall" : "hand.pick_wall_or_end");
    const gift = this.power === "claw" && !this.promising;
    if (gift && !mayMove) return t("hand.skip_gift");
    if (this.tool === "claw") return t(gift ? "hand.gift" : this.pawn ? "hand.carry" : "hand.grab");
    if (!mayMove) return t("hand.claw_or_end");
    const move = t(this.candidates().length > 1 ? "hand.move_or_pick" : "hand.move");
    if (!this.power) return move;
    const when = this.choices.red_ends_moving ? "then" : "power";
    return paragraph(move, gift ? t("hand.gift") : t(`hand.${when}.${this.power}`));
  }
}
