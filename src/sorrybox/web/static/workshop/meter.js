/** The fairness meter. After each edit it has the draft reviewed and then, if it is playable, measured. */
import { count, fill, h } from "../lib/dom.js";
import { announce } from "../lib/messages.js";
import { button, segments } from "../lib/widgets.js";
import { playsAlike } from "./editor.js";
import { problemMarks, routeLines, trafficDiscs } from "./overlays.js";
import { follow, pause, review } from "./requests.js";
import { colorsIn, fullScale, interval, percent, RateBar, showVerdict, WAITING } from "./verdict.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { EditingBoard } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Draft, JobState, Report, Review } from "./types.js" */

// Long enough to skip the drafts in the middle of a drag.
const SETTLING_MS = 60;
const KEY = "Wins when bots take turns to start, with 95% intervals. The shaded band is fair.";

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** @param {Report} report */
function facts({ first_player: first, fair_share, rounds, capped, games, max_turns }) {
  const clear = first.low > fair_share || first.high < fair_share;
  const edge = clear ? `an ${first.rate > fair_share ? "edge" : "uphill start"}` : "no clear edge";
  const unfinished = `${capped ? grouped(capped) : "none"} capped`;
  return [
    ["Going first", `wins ${percent(first.rate)}`, `${interval(first)}: ${edge}`],
    [
      "Usual game",
      rounds ? count(rounds.usual, "round") : "no end",
      rounds && `most ${rounds.short} to ${rounds.long}`,
    ],
    ["Bot games", grouped(games), capped ? `${unfinished} at ${grouped(max_turns)} turns` : unfinished],
  ].map(([term, figure, note]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, h("strong", {}, figure), " ", h("small", {}, note))),
  );
}

export class Meter {
  players = 4;
  /** @type {"routes" | "traffic" | "nothing"} */
  #overlay = "routes";
  /** The one colour that the overlay shows, if not all. @type {Color | null} */
  #singled = null;
  /** @type {Review | null} */
  #review = null;
  /** @type {Report | null} */
  #report = null;
  /** @type {Draft | null} */
  #measured = null;
  #work = new AbortController();
  /** @type {RateBar[]} */
  #bars = [];
  #verdict = showVerdict(h("p"), WAITING);
  #notes = h("div", { class: "notes" });
  #rates = h("div", {
    class: "rates",
    role: "group",
    "aria-label": "Wins by colour; choose one to show it alone",
  });
  #facts = h("dl", { class: "facts" });
  #figures = h(
    "div",
    { class: "stack figures" },
    h("div", {}, this.#rates, h("p", { class: "key" }, KEY)),
    this.#facts,
  );

  /**
   * @param {Editor} editor
   * @param {EditingBoard} board
   * @param {AbortSignal} signal
   * @param {Child} actions what to offer under the figures
   */
  constructor(editor, board, signal, actions) {
    this.editor = editor;
    this.board = board;
    /** @type {[number, string][]} */
    const counts = [2, 3, 4].map((players) => [players, String(players)]);
    const players = segments("Players", counts, this.players, (chosen) => {
      [this.players, this.#singled] = [chosen, null];
      this.#measure();
    });
    /** @type {["routes" | "traffic" | "nothing", string][]} */
    const overlays = [
      ["routes", "Routes"],
      ["traffic", "Traffic"],
      ["nothing", "Off"],
    ];
    const overlay = segments("Show on the maze", overlays, this.#overlay, (chosen) => {
      this.#overlay = chosen;
      this.#draw();
    });
    this.element = h(
      "section",
      { class: "card stack meter", "aria-label": "Fairness" },
      this.#verdict,
      this.#notes,
      this.#figures,
      actions,
      h("div", { class: "choices" }, overlay, players),
    );
    signal.addEventListener("abort", () => this.#work.abort());
    editor.watch(() => (this.#measured && playsAlike(this.#measured, editor.draft)) || this.#measure());
  }

  /** The options of the games that are measured. */
  get options() {
    return { ...this.editor.draft, players: this.players };
  }

  async #measure() {
    this.#work.abort();
    this.#work = new AbortController();
    const [{ signal }, { draft }] = [this.#work, this.editor];
    // The old marks stay for a moment, to spare a flicker, unless they belong to another grid.
    if (draft.maze.size !== this.#measured?.maze.size) [this.#review, this.#report] = [null, null];
    this.#measured = draft;
    this.#draw();
    this.#setState("stale");
    try {
      await pause(SETTLING_MS);
      const reviewed = await review(draft, signal);
      signal.throwIfAborted();
      this.#showReview(reviewed);
      if (reviewed.problems.length) return;
      /** @param {JobState<Report>} state */
      const show = ({ result, done }) => this.#showReport(result, done);
      announce((await follow("measurements", { options: this.options }, signal, show)).verdict);
    } catch (error) {
      if (signal.aborted) return;
      showVerdict(this.#verdict, { rating: "broken", verdict: error instanceof Error ? error.message : "" });
      fill(
        this.#notes,
        button("Try again", () => this.#measure(), { icon: "again" }),
      );
      this.#setState("broken");
    }
  }

  /** @param {"stale" | "sharpening" | "done" | "broken"} state */
  #setState(state) {
    this.element.dataset.state = state;
  }

  /** @param {Review} reviewed */
  #showReview(reviewed) {
    const { problems, warnings } = reviewed;
    this.#review = reviewed;
    this.#figures.hidden = problems.length > 0;
    if (problems.length) {
      const verdict = `Not playable yet: ${count(problems.length, "thing")} to fix.`;
      showVerdict(this.#verdict, { rating: "broken", verdict });
      fill(
        this.#notes,
        h(
          "ol",
          { class: "problems" },
          problems.map(({ message }) => h("li", {}, message)),
        ),
      );
      announce(`${verdict} ${problems[0].message}`);
      this.#report = null;
      this.#setState("broken");
    } else {
      showVerdict(this.#verdict, WAITING);
      fill(
        this.#notes,
        warnings.map((warning) => h("p", { class: "aside" }, warning)),
      );
    }
    this.#draw();
  }

  /** @param {Report} report @param {boolean} done */
  #showReport(report, done) {
    this.#report = report;
    showVerdict(this.#verdict, report);
    if (`${colorsIn(report)}` !== `${this.#bars.map(({ color }) => color)}`) {
      this.#bars = colorsIn(report).map((color) => new RateBar(color));
      fill(
        this.#rates,
        this.#bars.map((bar) => this.#row(bar)),
      );
    }
    for (const bar of this.#bars) {
      const route = report.routes[bar.color];
      bar.show(report, fullScale(report), route ? count(route.length - 1, "step") : "walled in");
    }
    fill(this.#facts, facts(report));
    this.#setState(done ? "done" : "sharpening");
    this.#draw();
  }

  /** @param {RateBar} bar */
  #row({ color, parts }) {
    const onclick = () => {
      this.#singled = this.#singled === color ? null : color;
      this.#draw();
    };
    return h("button", { type: "button", class: `rate ${color}`, onclick }, parts);
  }

  #draw() {
    const { maze } = this.editor;
    const playing = this.#report ? colorsIn(this.#report) : null;
    /** @template T @param {Partial<Record<Color, T>>} byColor @returns {Partial<Record<Color, T>>} */
    const shown = (byColor) => {
      const colors = /** @type {string[] | null} */ (this.#singled ? [this.#singled] : playing);
      return Object.fromEntries(Object.entries(byColor).filter(([color]) => colors?.includes(color) ?? true));
    };
    fill(
      this.board.drawing.marks,
      this.#overlay === "routes" && routeLines(shown(this.#review?.routes ?? {}), maze.size),
      this.#overlay === "traffic" && trafficDiscs(shown(this.#report?.traffic ?? {}), maze),
    );
    fill(this.board.problems, problemMarks(this.#review?.problems ?? [], maze.size));
    for (const [index, { color }] of this.#bars.entries())
      this.#rates.children[index].setAttribute("aria-pressed", String(color === this.#singled));
  }
}
