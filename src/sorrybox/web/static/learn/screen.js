/** The lessons as a page of pictures at `#/learn`, and each of them at `#/learn/NAME`. */
import { shakinCover, ubuildCover } from "../art/covers.js";
import { icon } from "../art/icons.js";
import { star } from "../art/star.js";
import { keepPointing } from "../guide/finger.js";
import { readAloudButton } from "../language/buttons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { playerSwitch } from "../lib/progress.js";
import { setTitle } from "../lib/router.js";
import { readOut } from "../lib/speech.js";
import { pageHead } from "../lib/widgets.js";
import { topDialog } from "../table/taps.js";
import { isDone, LESSONS, nextAfter } from "./lessons.js";
import { PICTURES } from "./pictures.js";

/** @import { Visit } from "../lib/router.js" */
/** @import { GameName } from "../lib/types.js" */
/** @import { Lesson } from "./lessons.js" */

/** @param {Lesson} lesson */
function lessonCard(lesson) {
  const title = t(`lesson.${lesson}.title`);
  const label = isDone(lesson) ? t("learn.done", { title }) : null;
  const attributes = { class: "card lesson", href: `#/learn/${lesson}`, "aria-label": label };
  return h("a", attributes, PICTURES[lesson](), star(isDone(lesson)), h("span", {}, title));
}

/** @param {GameName} game @param {SVGElement} cover */
const gameLink = (game, cover) =>
  h(
    "a",
    { class: "card lesson game", href: `#/new/${game}` },
    cover,
    h("span", {}, icon("play"), GAMES[game].title),
  );

/** @param {HTMLElement} root @param {AbortSignal} signal */
function showAll(root, signal) {
  const lessons = h("nav", { class: "lessons", "aria-label": t("learn.lessons") });
  const [ubuild, shakin] = [gameLink("ubuild", ubuildCover()), gameLink("shakin", shakinCover())];
  const greeting = h("p", { class: "soft" });
  let suggested = /** @type {Element} */ (ubuild);
  function refresh() {
    const next = nextAfter();
    fill(lessons, LESSONS.map(lessonCard));
    fill(greeting, next ? t("learn.pick") : t("learn.all_done"));
    suggested = next ? lessons.children[LESSONS.indexOf(next)] : ubuild;
  }
  setTitle(t("learn.title"));
  root.className = "page learn";
  fill(
    root,
    pageHead(t("learn.title"), readAloudButton(signal)),
    playerSwitch(refresh),
    greeting,
    lessons,
    h("nav", { class: "lessons games", "aria-label": t("page.games") }, ubuild, shakin),
  );
  refresh();
  readOut(greeting.textContent);
  keepPointing(() => (topDialog() ? null : { box: suggested.getBoundingClientRect(), hand: true }), signal);
  suggested.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [name], signal }) {
  const lesson = LESSONS.find((lesson) => lesson === name);
  if (name && !lesson) throw new Error(t("page.no_such_page"));
  const [playing] = await Promise.all([
    lesson && import("./playing.js"),
    loadStyles("css/start.css", "guide/guide.css", "learn/learn.css"),
  ]);
  if (signal.aborted) return;
  if (lesson) await playing?.playLesson(root, lesson, signal);
  else showAll(root, signal);
}
