/** Shows a beginner the way: asks the service for its cues, and points at the next thing to tap. */
import { loadStyles } from "../lib/dom.js";
import { isOffline } from "../lib/transport.js";
import { topDialog } from "../table/taps.js";
import { keepPointing } from "./finger.js";

/** @import { Cues } from "../lib/types.js" */
/** @import { Gesture, Guide } from "../table/guide.js" */
/** @import { LiveTable } from "../table/live.js" */
/** @import UBuildBoard from "../ubuild/board.js" */
/** @import { Target } from "./finger.js" */
/** @import { MazeCues } from "./maze-cues.js" */

/** A cup needs no cues from the service. @type {Cues} */
const JUST_ROLL = { next: "roll", trails: [], wall: null };

class Way {
  /** The table's version that the cues were last asked for. */
  #version = -1;
  /** @type {Cues | null} */
  #cues = null;
  /** The pawn that the player is being asked to pick up. */
  #pawnAsked = "";
  /** The gesture that an open dialog is being shown with. @type {Gesture | null} */
  #dialogGesture = null;
  /** How far the Claw was from the light at the last look. */
  #clawGap = 0;

  /** @param {LiveTable} live @param {Guide} guide @param {MazeCues | null} maze */
  constructor(live, guide, maze) {
    this.live = live;
    this.guide = guide;
    this.maze = maze;
  }

  /** The cues for the table as it stands, once they have come. */
  #current() {
    const { session } = this.live;
    const { version, game, view } = session.table;
    if (game === "shakin" && view.phase === "roll") return JUST_ROLL;
    if (version !== this.#version) {
      [this.#version, this.#cues] = [version, null];
      this.#ask(version);
    }
    return this.#cues;
  }

  /** @param {number} version */
  async #ask(version) {
    const { session } = this.live;
    try {
      const cues = await session.call("cues", { version }, { signal: session.signal });
      if (version === this.#version) this.#cues = cues;
    } catch (error) {
      // The game can be played without them.
      if (isOffline(error)) this.#version = -1;
    }
  }

  /** Brings the maze's marks up to date, and says what to point at. @returns {Target | null} */
  look() {
    const { live, guide, maze } = this;
    const cues = live.ready && guide.showsWay && !live.stage.advice ? this.#current() : null;
    if (this.#pawnAsked && maze?.board.hand.pawn?.id === this.#pawnAsked) guide.learn("pawn");
    this.#pawnAsked = "";
    const action = cues ? (maze?.intent(cues, (gesture) => guide.isNew(gesture)) ?? cues.next) : "";
    maze?.draw(cues?.trails ?? [], action);
    const dialog = topDialog();
    if (dialog) return this.#inDialog(dialog, action);
    if (this.#dialogGesture) guide.learn(this.#dialogGesture);
    this.#dialogGesture = null;
    if (action) {
      const target = this.#toward(action);
      // The ring must not hurry her to Done past a choice, or against what she is being told.
      return target && { ...target, late: cues?.own_choice || (action === "end" && guide.urgesRedDie) };
    }
    const lessonIsOver =
      live.session.guided && live.controls.main.matches(".primary:not([aria-disabled=true])");
    return lessonIsOver && live.session.table.status === "over" ? this.#at(live.controls.main, "roll") : null;
  }

  /** @param {string} action @returns {Target | null} */
  #toward(action) {
    const { stage, controls } = this.live;
    const [verb, color, pawn] = action.split(" ");
    if (verb === "take") return this.#at(stage.element.querySelector(`.mat.${color} .victim`), "victim");
    if (!this.maze) return this.#at(stage.element.querySelector(".shaker"), "cup", true);
    if (verb === "roll" || verb === "end") return this.#at(controls.main, verb === "end" ? "done" : "roll");
    const tap = this.maze.nextTap(action);
    if (tap?.gesture === "pawn") this.#pawnAsked = `${color} ${pawn}`;
    return tap && { box: tap.box, round: true, hand: this.#showsHand(tap.gesture) };
  }

  /**
   * The Claw's button, or the answer to a question about an action: yes, if the way led there.
   * @param {Element} dialog
   * @param {string} action
   */
  #inDialog(dialog, action) {
    const { guide } = this;
    if (!guide.showsWay) return null;
    if (dialog.matches(".claw-game")) return this.#inClawGame(dialog);
    if (!action || !guide.asked) return null;
    const answer = guide.asked === action ? ".stack > .row > button" : ".stack > .row > .primary";
    this.#dialogGesture = "answer";
    return this.#at(dialog.querySelector(answer), "answer");
  }

  /** The hand presses as the Claw comes up to the light, early enough for a child to copy it. @param {Element} dialog @returns {Target | null} */
  #inClawGame(dialog) {
    const [claw, light] = [".gripper", ".zone.lit"].map((part) =>
      dialog.querySelector(part)?.getBoundingClientRect(),
    );
    const target = this.#at(dialog.querySelector(".primary"), "grab");
    if (!claw || !light || !target) return null;
    const gap = Math.abs(claw.x + claw.width / 2 - light.x - light.width / 2);
    const isComing = gap < this.#clawGap && gap < claw.width;
    [this.#dialogGesture, this.#clawGap] = ["grab", gap];
    return { ...target, moment: isComing ? "now" : "wait" };
  }

  /** @param {Element | null} element @param {Gesture} gesture @returns {Target | null} */
  #at(element, gesture, round = false) {
    const box = element?.getBoundingClientRect();
    return box?.width ? { box, round, hand: this.#showsHand(gesture) } : null;
  }

  /** @param {Gesture} gesture */
  #showsHand(gesture) {
    return this.live.session.guided || this.guide.isNew(gesture);
  }
}

/** @param {LiveTable} live @param {Guide} guide */
export async function showTheWay(live, guide) {
  const { session, stage } = live;
  const [onMaze] = await Promise.all([
    session.table.game === "ubuild" ? import("./maze-cues.js") : null,
    loadStyles("guide/guide.css"),
  ]);
  const board = /** @type {UBuildBoard} */ (stage.board);
  const way = new Way(live, guide, onMaze && new onMaze.MazeCues(board));
  if (onMaze) board.handChanged = () => way.look();
  keepPointing(() => way.look(), session.signal);
}
