/** What the player has picked up, where the server says it may go, and what choosing a place then means. */
import { t } from "../lib/catalogue.js";
import { sound } from "../lib/sound.js";

/** @import { BoardHost, Choices } from "../lib/types.js" */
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

  /** @param {Pawns} pawns @param {Layout} layout @param {BoardHost} host @param {() => void} changed */
  constructor(pawns, layout, host, changed) {
    this.pawns = pawns;
    this.layout = layout;
    this.host = host;
    this.changed = changed;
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
    return this.options().find(({ color, to }) => square && this.layout.squares(color, to).includes(square));
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    this.choices = choices ?? NOTHING;
    this.use(this.choices.moves.length ? "move" : this.power);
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
    } else
      this.host.explain(
        this.tool === "claw" && pawn.name === "large" ? `claw ${pawn.color}` : `move ${pawn.id}`,
      );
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
    if (!this.pawn) return this.tool ? this.host.instruct(this.instruction) : this.host.explain("roll");
    const { id, color } = this.pawn;
    const space =
      ["home", "sorry"].find((space) => this.layout.squares(color, space).includes(square)) ?? square;
    if (this.tool === "claw" && space === square) this.host.instruct(this.instruction);
    else this.host.explain(this.tool === "claw" ? `claw ${color} ${space}` : `move ${id} ${space}`);
  }

  /** What to do next, for a child. */
  get instruction() {
    const mayMove = this.choices.moves.length > 0;
    if (this.wall) return t("hand.put_wall");
    if (this.tool === "wall") return t(mayMove ? "hand.pick_wall" : "hand.pick_wall_or_end");
    const sentences =
      this.tool === "claw"
        ? [t(this.pawn ? "hand.carry" : "hand.grab"), !mayMove && t("hand.or_end")]
        : [
            t(this.candidates().length > 1 ? "hand.move_or_pick" : "hand.move"),
            this.power && t(`hand.power.${this.power}`),
          ];
    return t("paragraph", { sentences: sentences.filter(Boolean) });
  }
}
