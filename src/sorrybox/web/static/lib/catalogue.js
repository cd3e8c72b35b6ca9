/** Words for messages: the twin of support/catalogue.py. docs/languages.md describes the phrases. */
import { stored } from "./storage.js";

/** @import { Message, Refusal } from "./types.js" */
/** @typedef {Record<string, any>} Facts */

const ENGLISH = "en";
const PLACEHOLDER = /\{\{(.+?)\}\}/;
const JOINTS = ["and", "or", "commas", "sentences"];

/** @type {Map<string, string>} */
let phrases = new Map();
/** The language being spoken, as its folder is named. */
export let language = ENGLISH;
/** Each language's own name for itself, by code. @type {Record<string, string>} */
export let offered = {};
/** The language chosen on this device, or "" for the browser's. too-old.js reads it too. */
export const chosenLanguage = stored("language", 1, "");

/** @param {string} name */
async function fetchLocale(name) {
  const response = await fetch(`locales/${name}.json`);
  if (!response.ok) throw new Error(`locales/${name}.json: ${response.status}`);
  return response.json();
}

/** @param {string} code */
const isOffered = (code) => Object.hasOwn(offered, code);

/** The first of the browser's languages that we have. */
export const browserLanguage = () =>
  navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]).find(isOffered) ?? ENGLISH;

/** Reads the phrases of the reader's language. Nothing can be worded before this. */
export async function loadCatalogue() {
  offered = await fetchLocale("index");
  language = isOffered(chosenLanguage.get()) ? chosenLanguage.get() : browserLanguage();
  phrases = new Map(Object.entries(await fetchLocale(language)));
  document.documentElement.lang = language;
}

/**
 * A phrase in words.
 * @param {string} key
 * @param {Facts} facts
 */
export const t = (key, facts = {}) => say({ key, facts });

/** Sentences one after another, leaving out the empty ones. @param {unknown[]} sentences texts or messages */
export const paragraph = (...sentences) => t("paragraph", { sentences: sentences.filter(Boolean) });

/**
 * A message in words.
 * @param {Message} message
 * @param {string[]} names the players', by seat
 * @returns {string}
 */
export const say = ({ key, facts }, names = []) => parts(key, facts, names).join("");

/**
 * A phrase as children for an element: facts that are DOM nodes stay nodes.
 * @param {string} key
 * @param {Facts} facts
 * @param {string[]} names
 * @returns {(string | Node)[]}
 */
export function parts(key, facts, names = []) {
  const pieces = phraseFor(key, facts).split(PLACEHOLDER);
  const worded = pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [fact, ...formats] = piece.split(",").map((word) => word.trim());
    const value = formats.reduce((value, name) => format(value, name, names), facts[fact]);
    return value instanceof Node ? value : text(value, names);
  });
  const plain = worded.map((piece) => (piece instanceof Node ? (piece.textContent ?? "") : piece));
  return worded.map((piece, at) => (at % 2 ? piece : fitted(plain[at], plain[at - 1], plain[at + 1])));
}

/**
 * A text between two facts. It drops a full stop after SORRY!, and French "de " becomes "d'" before "Ada".
 * @param {string} text
 */
function fitted(text, before = "", after = "") {
  return (before.endsWith("!") ? text.replace(/^\./, "") : text).replace(/(\S+) $/, (usual, word) => {
    const starts = phrases.get(`elide_before.${word}`);
    return (starts && new RegExp(`^(?:${starts})`, "i").test(after) && phrases.get(`elide.${word}`)) || usual;
  });
}

/**
 * Why something was refused, as a sentence.
 * @param {Refusal} refusal
 * @param {string[]} names
 */
export function refusalText({ error, message }, names = []) {
  if (error !== "illegal") return say(message, names);
  const simple = `${message.key}_simple`;
  if (find(simple, message.facts) !== undefined) return say({ ...message, key: simple }, names);
  return say({ key: "sentence", facts: { clause: message } }, names);
}

/** The players' names, by seat. @param {{seats: {name: Message}[]}} table */
export const namesOf = ({ seats }) => seats.map(({ name }) => say(name));

/** A moment as the reader's country writes it. @param {number} seconds since 1970 */
export function dateAndTime(seconds) {
  const locales = [...navigator.languages.filter((tag) => tag.startsWith(`${language}-`)), language];
  return new Intl.DateTimeFormat(locales, { dateStyle: "medium", timeStyle: "short" }).format(seconds * 1000);
}

/** @param {string} key @param {Facts} facts */
function find(key, facts) {
  if (phrases.has(key) || !("count" in facts)) return phrases.get(key);
  const form = new Intl.PluralRules(language).select(facts.count);
  return phrases.get(`${key}_${form}`) ?? phrases.get(`${key}_other`);
}

/** @param {string} key @param {Facts} facts */
function phraseFor(key, facts) {
  const phrase = find(key, facts);
  if (phrase === undefined) throw new Error(`The catalogue has no phrase ${key}`);
  return phrase;
}

/** @param {any} value @param {string[]} names */
const text = (value, names) => (typeof value?.key === "string" ? say(value, names) : String(value));

/** @param {any} value @param {string} name @param {string[]} names @returns {any} */
function format(value, name, names) {
  if (JOINTS.includes(name)) {
    const words = /** @type {unknown[]} */ (value).map((each) => text(each, names));
    return join(words, name);
  }
  if (Array.isArray(value)) return value.map((each) => format(each, name, names));
  switch (name) {
    case "number":
      return new Intl.NumberFormat(language, { maximumFractionDigits: 20 }).format(value);
    case "percent":
      return new Intl.NumberFormat(language, { style: "percent", roundingMode: "halfEven" }).format(value);
    case "player":
      return names[value];
    case "capital":
      return text(value, names).replace(/^(?![a-h]\d)./u, (first) => first.toLocaleUpperCase(language));
    default:
      return phrases.get(`${name}.${value}`) ?? value;
  }
}

/** @param {string[]} words @param {string} joint */
function join(words, joint) {
  if (joint === "sentences") return words.join(" ");
  if (joint === "commas" || words.length < 2) return words.join(", ");
  return t(`list.${joint}`, { first: words.slice(0, -1), last: words.at(-1) });
}
