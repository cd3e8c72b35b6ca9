/**
 * What is heard: a screen reader's announcements, and reading aloud with the device's own voices. No page can tell whether
 * a screen reader is running, so reading aloud is off until it is asked for, and no text goes to both.
 */
import { language, paragraph, t } from "./catalogue.js";
import { h } from "./dom.js";
import { muted } from "./sound.js";
import { stored } from "./storage.js";

/** A little slower than for a grown-up. */
const RATE = 0.92;
/** A browser may never say that a sentence has ended, so none is waited for longer than it could take. */
const LONGEST_MS = { start: 2000, letter: 130 };
const ANNOUNCEMENTS_KEPT = 12;

const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

export const readingAloud = stored("read-aloud", 1, false);

/** @typedef {{text: string, done: () => void}} Line */
/** The utterance is kept because Chrome forgets the events of one that is collected. @type {(Line & {utterance: SpeechSynthesisUtterance}) | null} */
let current = null;
/** @type {Line | null} */
let next = null;
/** Announcements that wait for the voice to stop. @type {string[]} */
const held = [];

/** Tells a screen reader, once the page's own voice is silent. @param {string} text */
export function announce(text) {
  if (current) return void held.push(text);
  const announcer = document.getElementById("announcer");
  announcer?.append(h("p", {}, text));
  if (announcer && announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/** The best voice for the page's language. One that is not local would send the players' names to its maker. */
export function voice() {
  const tag = (/** @type {SpeechSynthesisVoice} */ { lang }) => lang.replace("_", "-");
  const merit = (/** @type {SpeechSynthesisVoice} */ each) =>
    2 * Number(navigator.languages.includes(tag(each))) + Number(each.default);
  return (synthesis?.getVoices() ?? [])
    .filter((each) => each.localService && tag(each).split("-")[0] === language.split("-")[0])
    .sort((a, b) => merit(b) - merit(a))[0];
}

/** Browsers list their voices late. @param {() => void} listener @param {AbortSignal} [signal] */
export function whenVoicesChange(listener, signal) {
  synthesis?.addEventListener?.("voiceschanged", listener, { signal });
}

/** Whether `say` would be heard now. A browser lets a page speak only after a tap. */
export const speaks = () =>
  readingAloud.get() &&
  !muted.get() &&
  !document.hidden &&
  // eslint-disable-next-line no-restricted-properties -- a browser without it is just tried
  navigator.userActivation?.hasBeenActive !== false &&
  voice() !== undefined;

/** Voices spell out a word in capitals, such as HOME. @param {string} text */
const pronounceable = (text) => text.replace(/\p{Lu}{3,}/gu, (word) => word.toLocaleLowerCase(language));

function sayNext() {
  const line = next;
  current = next = null;
  if (!line || !speaks()) {
    line?.done();
    return held.splice(0).forEach(announce);
  }
  const chosen = voice();
  const utterance = new SpeechSynthesisUtterance(pronounceable(line.text));
  const finish = () => {
    clearTimeout(timer);
    line.done();
    if (current?.utterance === utterance) sayNext();
  };
  const timer = setTimeout(finish, LONGEST_MS.start + LONGEST_MS.letter * line.text.length);
  Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: RATE, onend: finish, onerror: finish });
  current = { ...line, utterance };
  synthesis?.speak(utterance);
}

/** @param {Line | null} line what is said in place of all else */
function interrupt(line) {
  const [cut, dropped] = [current, next];
  [current, next] = [null, line];
  if (cut) synthesis?.cancel();
  cut?.done();
  dropped?.done();
  sayNext();
}

/** Stops speaking, and forgets what was to come. */
export const hush = () => interrupt(null);

/**
 * Reads a text aloud in place of whatever is being said, or else gives it to a screen reader.
 * @param {string} text
 * @param {{wait?: boolean}} how with `wait`, what is being said ends first; only the newest text waits
 * @returns {Promise<void>} settles once the text has been said or dropped: at once, if it is not read aloud
 */
export function say(text, { wait = false } = {}) {
  if (!speaks()) return Promise.resolve(announce(text));
  return new Promise((done) => {
    if (!wait || !current) return interrupt({ text, done });
    next?.done();
    next = { text, done };
  });
}

/** Reads aloud what a screen reader finds on the page by itself. @param {string[]} sentences */
export function readOut(...sentences) {
  if (speaks()) say(paragraph(...sentences));
}

/** Switches reading aloud on or off. Whoever switches it on wants to hear it. @param {boolean} on */
export function readAloud(on) {
  readingAloud.set(on);
  if (!on) return hush();
  muted.set(false);
  say(t("aloud.hello"));
}

let unlocked = false;
addEventListener("click", () => {
  // The click may have been on Mute.
  if (!speaks()) return hush();
  // iOS lets a page speak only if its first words answer a tap.
  if (!unlocked && !current) synthesis?.speak(new SpeechSynthesisUtterance(""));
  unlocked = true;
});
document.addEventListener("visibilitychange", hush);
for (const leaving of ["hashchange", "pagehide"]) addEventListener(leaving, hush);
// Asking is what makes some browsers fetch their list.
synthesis?.getVoices();
