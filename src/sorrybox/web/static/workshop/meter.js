/** The fairness meter. After each edit it has the draft checked and then, if it is playable, measured. */

import { paragraph, parts, say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";
import { announce } from "../lib/speech.js";
import { stored } from "../lib/storage.js";
import { call } from "../lib/transport.js";
import { button, segments } from "../lib/widgets.js";
import { playsAlike } from "./drafts.js";
import { follow } from "./jobs.js";
import { problemMarks, routeLines, trafficDiscs } from "./overlays.js";
import { colorsIn, fullScale, interval, RateBar, showOnScales, showVerdict, showWaiting } from "./verdict.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { EditingBoard } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Draft, MeterReport, DraftCheck, Rounds } from "../lib/types.js" */

// Long enough to skip the drafts in the middle of a drag.
const SETTLING_MS = 60;
const PLAYERS = [2, 3, 4];
/** @typedef {"routes" | "traffic" | "nothing"} Overlay */

const lastPlayers = stored("meter-players", 1, 4, { isSound: (players) => PLAYERS.includes(players) });
const lastOverlay = stored("meter-overlay", 1, /** @type {Overlay} */ ("routes"));

/** @param {Rounds} rounds */
const mostGames = ({ short, long }) =>
  short === long ? t("fairness.most_alike") : t("fairness.most_rounds", { short, long });

/** @param {MeterReport} report */
function facts({ first_player: first, fair_share, rounds, capped, games, max_turns }) {
  const start = first.low > fair_share ? "edge" : first.high < fair_share ? "uphill" : "even";
  return [
    [
      t("fairness.first"),
      t("fairness.first_wins", { rate: first.rate }),
      t(`fairness.start.${start}`, { interval: interval(first) }),
    ],
    [
      t("fairness.length"),
      rounds ? t("fairness.rounds", { count: rounds.usual }) : t("fairness.no_end"),
      rounds && mostGames(rounds),
    ],
    [
      t("fairness.games"),
      t("fairness.played", { games }),
      capped ? t("fairness.capped", { capped, turns: max_turns }) : t("fairness.none_capped"),
    ],
  ].map(([term, figure, note]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, h("strong", {}, figure), " ", h("small", {}, note))),
  );
}

export class Meter {
  players = lastPlayers.get();
  #overlay = lastOverlay.get();
  /** The one colour that the overlay shows, if not all. @type {Color | null} */
  #singled = null;
  /** @type {DraftCheck | null} */
  #check = null;
  /** @type {MeterReport | null} */
  #report = null;
  /** @type {Draft | null} */
  #measured = null;
  #work = new AbortController();
  /** @type {RateBar[]} */
  #bars = [];
  #verdict = showWaiting(h("p"));
  #notes = h("div", { class: "stack notes" });
  #rates = h("div", { class: "rates", role: "group", "aria-label": t("fairness.rates") });
  #facts = h("dl", { class: "facts" });
  #figures = h(
    "div",
    { class: "stack figures" },
    this.#rates,
    h(
      "details",
      { class: "how-sure" },
      h("summary", {}, t("fairness.how_sure")),
      h("div", { class: "stack" }, h("p", { class: "key" }, t("fairness.key")), this.#facts),
    ),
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
    const counts = PLAYERS.map((players) => [players, String(players)]);
    const players = segments(t("fairness.players"), counts, this.players, (chosen) => {
      [this.players, this.#singled] = [chosen, null];
      lastPlayers.set(chosen);
      this.#measure();
    });
    /** @type {[Overlay, string][]} */
    const overlays = [
      ["routes", t("fairness.routes")],
      ["traffic", t("fairness.traffic")],
      ["nothing", t("fairness.no_overlay")],
    ];
    const overlay = segments(t("fairness.overlay"), overlays, this.#overlay, (chosen) => {
      this.#overlay = chosen;
      lastOverlay.set(chosen);
      this.#draw();
    });
    this.element = h(
      "section",
      { class: "card stack meter", "aria-label": t("fairness.title") },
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
    if (draft.maze.size !== this.#measured?.maze.size) [this.#check, this.#report] = [null, null];
    this.#measured = draft;
    this.#draw();
    this.#setState("stale");
    try {
      await sleep(SETTLING_MS);
      const checked = await call("check_draft", { draft: { ...draft } }, { signal });
      signal.throwIfAborted();
      this.#showCheck(checked);
      if (checked.problems.length) return;
      await follow("measure", { options: this.options }, signal, ({ result, done }) =>
        this.#showReport(result, done),
      );
      announce(this.#verdict.textContent ?? "");
    } catch (error) {
      if (signal.aborted) return;
      showOnScales(this.#verdict, "broken", error instanceof Error && error.message);
      const retry = button(t("fairness.retry"), () => this.#measure(), { icon: "again" });
      fill(this.#notes, retry);
      this.#setState("broken");
    }
  }

  /** @param {"stale" | "sharpening" | "done" | "broken"} state */
  #setState(state) {
    this.element.dataset.state = state;
  }

  /** @param {DraftCheck} checked */
  #showCheck(checked) {
    const { problems, warnings } = checked;
    this.#check = checked;
    this.#figures.hidden = problems.length > 0;
    if (problems.length) {
      const headline = h("strong", {}, t("fairness.unplayable"));
      showOnScales(this.#verdict, "broken", parts("fairness.to_fix", { headline, count: problems.length }));
      const items = problems.map(({ message }) => h("li", {}, say(message)));
      fill(this.#notes, h("ol", { class: "plain-list stack problems" }, items));
      announce(paragraph(this.#verdict.textContent, problems[0].message));
      this.#report = null;
      this.#setState("broken");
    } else {
      showWaiting(this.#verdict);
      fill(this.#notes, ...warnings.map((warning) => h("p", { class: "aside" }, say(warning))));
    }
    this.#draw();
  }

  /** @param {MeterReport} report @param {boolean} done */
  #showReport(report, done) {
    this.#report = report;
    showVerdict(this.#verdict, report);
    if (`${colorsIn(report)}` !== `${this.#bars.map(({ color }) => color)}`) {
      this.#bars = colorsIn(report).map((color) => new RateBar(color));
      fill(this.#rates, ...this.#bars.map((bar) => this.#row(bar)));
    }
    for (const bar of this.#bars) {
      const route = report.routes[bar.color];
      const way = route ? t("fairness.steps", { count: route.length - 1 }) : t("fairness.walled_in");
      bar.show(report, fullScale(report), way);
    }
    fill(this.#facts, facts(report));
    this.#setState(done ? "done" : "sharpening");
    this.#draw();
  }

  /** @param {RateBar} bar */
  #row(bar) {
    const { color } = bar;
    const onclick = () => {
      this.#singled = this.#singled === color ? null : color;
      this.#draw();
    };
    return h("button", { type: "button", class: `rate ${color}`, onclick }, bar.parts);
  }

  #draw() {
    const { maze } = this.editor;
    const playing = this.#report ? colorsIn(this.#report) : null;
    /** @template T @param {Record<string, T>} byColor @returns {Record<string, T>} */
    const shown = (byColor) => {
      const colors = /** @type {string[] | null} */ (this.#singled ? [this.#singled] : playing);
      return Object.fromEntries(Object.entries(byColor).filter(([color]) => colors?.includes(color) ?? true));
    };
    fill(
      this.board.drawing.marks,
      this.#overlay === "routes" && routeLines(shown(this.#check?.routes ?? {}), maze.size),
      this.#overlay === "traffic" && trafficDiscs(shown(this.#report?.traffic ?? {}), maze),
    );
    fill(this.board.problems, problemMarks(this.#check?.problems ?? [], maze.size));
    for (const [index, { color }] of this.#bars.entries())
      this.#rates.children[index].setAttribute("aria-pressed", String(color === this.#singled));
  }
}
