/** What is said in each lesson, and when. Their positions, dice and goals are in tables/lessons.py. */
import { t } from "../lib/catalogue.js";
import { progress } from "../lib/progress.js";
import { mustPass } from "../table/choices.js";

/** @import { Choices, ShakinView, Table, UBuildView } from "../lib/types.js" */
/** @typedef {Table & {view: UBuildView & ShakinView, choices: Choices}} Turn */
/** @typedef {[words: string, due: (table: Turn) => unknown][]} Lines the first that is due is said */

/** @param {Turn} table */
const isToRoll = ({ choices }) => choices.others.includes("roll");
/** @param {Turn} table */
const mayMove = ({ choices }) => choices.moves.length;
/** @param {Turn} table */
const mayTag = ({ choices }) => choices.moves.some(({ tags }) => tags);
/** @param {Turn} table */
const isFirst = ({ steps }) => !steps;
/** @param {Turn} table */
const smallOnesOut = ({ view }) =>
  ["small1", "small2"].filter((pawn) => view.pawns.red[pawn] !== "home").length;

/** @type {Lines} */
const COMMON = [[t("lesson.done"), ({ choices }) => mustPass(choices)]];

/** In the order in which they are taken. @satisfies {Record<string, Lines>} */
const LINES = {
  leave: [
    [t("lesson.leave.start"), isFirst],
    [t("lesson.leave.hop"), (table) => mayMove(table) && table.view.first_turn.includes("red")],
    [t("lesson.leave.follow"), mayMove],
  ],
  tag: [
    [t("lesson.tag.start"), isFirst],
    [t("lesson.tag.door"), mayTag],
    [t("lesson.tag.round"), mayMove],
  ],
  home: [
    [t("lesson.home.start"), isFirst],
    [t("tip.frozen"), ({ view }) => view.frozen.length],
    [t("lesson.home.last"), (table) => mayMove(table) && !smallOnesOut(table)],
    [t("lesson.home.share"), (table) => mayMove(table) && smallOnesOut(table) === 2],
    [t("lesson.home.other"), mayMove],
  ],
  wall: [
    [t("lesson.wall.start"), isFirst],
    [t("lesson.wall.open"), mayTag],
    [t("lesson.wall.move"), ({ choices }) => choices.walls.length],
  ],
  claw: [
    [t("lesson.claw.start"), isFirst],
    [t("lesson.claw.step"), mayMove],
    [t("lesson.claw.grab"), ({ choices }) => choices.claws.length],
  ],
  shakin: [
    [t("tip.shake"), isFirst],
    [t("tip.take"), ({ choices }) => choices.takes.length],
    [t("lesson.shakin.last"), ({ view }) => view.home.red === 3],
    [t("lesson.shakin.again"), isToRoll],
  ],
};

/** @typedef {keyof typeof LINES} Lesson */

export const LESSONS = /** @type {Lesson[]} */ (Object.keys(LINES));

/** @param {Lesson} lesson @param {Table} table */
export const lineFor = (lesson, table) =>
  [...COMMON, .../** @type {Lines} */ (LINES[lesson])].find(([, due]) =>
    due(/** @type {Turn} */ (table)),
  )?.[0];

/** @param {Lesson} lesson */
export const isDone = (lesson) => progress().best("lessons", lesson) > 0;

/** The first lesson not yet done, of those after one. @param {Lesson} [lesson] */
export const nextAfter = (lesson) =>
  LESSONS.slice(lesson ? LESSONS.indexOf(lesson) + 1 : 0).find((later) => !isDone(later));
