/** Much data, sent within the service's limits. docs/hosting.md states them. */
import { call, Refused } from "../lib/transport.js";

const MOST_COMMAS = 5000;
const MOST_CHARACTERS = 200_000;

/** Lists that each fit in one request. @template T @param {T[]} items @param {number} most in one list */
export function* batches(items, most) {
  let [start, commas, characters] = [0, 0, 0];
  for (const [index, item] of items.entries()) {
    const text = JSON.stringify(item);
    const own = text.split(",").length;
    const isFull = commas + own > MOST_COMMAS || characters + text.length > MOST_CHARACTERS;
    if (index > start && (isFull || index - start === most)) {
      yield items.slice(start, index);
      [start, commas, characters] = [index, 0, 0];
    }
    commas += own;
    characters += text.length;
  }
  if (start < items.length) yield items.slice(start);
}

/** As `call`, but it waits for as long as it is told that it asks too often. @type {typeof call} */
export async function callInTurn(name, request) {
  for (;;) {
    try {
      return await call(name, request);
    } catch (error) {
      if (!(error instanceof Refused && error.retryAfter)) throw error;
      const seconds = error.retryAfter;
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    }
  }
}
