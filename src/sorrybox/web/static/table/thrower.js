/** Throwing dice by hand: a tap on something, rubbing it, or shaking the phone. */
import { t } from "../lib/catalogue.js";
import { toast } from "../lib/messages.js";
import { animate } from "../lib/motion.js";
import { askForMotion, listenForShakes, mustAskForMotion, vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { iconButton, singleTap } from "../lib/widgets.js";
import { topDialog } from "./taps.js";

/** How far a finger rubs for each rattle. */
const STROKE_PX = 40;

export class Thrower {
  /** @type {AbortController | undefined} */
  #listening;
  #side = 1;

  /**
   * @param {HTMLElement} handle it has the class `ready` while dice can be thrown
   * @param {() => void} release called for each throw, and for a tap even when not ready
   */
  constructor(handle, release) {
    this.handle = handle;
    this.release = release;
    /** Shown only where motion has to be asked for, so that no first game begins with that question. */
    this.asker = iconButton("shake", t("shaking.allow"), () => this.#askForMotion(), "motion");
    this.asker.hidden = true;
    this.#listenForRubs();
  }

  get ready() {
    return this.#listening !== undefined;
  }

  /** The sensor runs only while it is of use. */
  set ready(ready) {
    if (ready === this.ready) return;
    this.handle.classList.toggle("ready", ready);
    this.asker.hidden = !(ready && mustAskForMotion());
    this.#listening?.abort();
    this.#listening = ready ? new AbortController() : undefined;
    if (!this.#listening) return;
    const listeners = {
      felt: () => (this.asker.hidden = true),
      jolted: () => topDialog() || this.#rattle(),
      released: () => topDialog() || this.release(),
    };
    listenForShakes(listeners, this.#listening.signal);
  }

  async #askForMotion() {
    toast((await askForMotion()) ? t("shaking.allowed") : t("shaking.denied"));
    this.asker.hidden = true;
  }

  #rattle() {
    this.#side *= -1;
    sound("brick");
    vibrate(15);
    const rotate = ["0deg", `${18 * this.#side}deg`, "0deg"];
    animate(this.handle, { rotate, translate: ["0 0", `${8 * this.#side}px -6px`, "0 0"] }, 160);
  }

  #listenForRubs() {
    const { handle } = this;
    /** Where the finger was at the last rattle. @type {PointerEvent | null} */
    let finger = null;
    let wasRubbed = false;
    const tap = singleTap(this.release);
    handle.addEventListener("pointerdown", (event) => {
      wasRubbed = false;
      if (!this.ready || event.button) return;
      finger = event;
      handle.setPointerCapture(event.pointerId);
      this.#rattle();
    });
    handle.addEventListener("pointermove", (event) => {
      if (event.pointerId !== finger?.pointerId) return;
      const distance = Math.hypot(event.x - finger.x, event.y - finger.y);
      // A browser sends no click for a finger that has slid even a little.
      wasRubbed ||= distance > STROKE_PX / 8;
      if (distance < STROKE_PX) return;
      finger = event;
      this.#rattle();
    });
    handle.addEventListener("pointerup", () => finger && wasRubbed && this.ready && this.release());
    handle.addEventListener("lostpointercapture", () => (finger = null));
    handle.addEventListener("click", (event) => (wasRubbed && event.detail > 0) || tap(event));
  }
}
