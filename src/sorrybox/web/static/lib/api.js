/** Requests to the server. Addresses are relative, so the page also works under a proxy's path. */

/** @import { Catalog } from "./types.js" */

export class ApiError extends Error {
  /** @param {string} code the server's `error`, or "offline" @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Asks the server, and throws an ApiError whose message can be shown as it is.
 * @param {string} method
 * @param {string} path under `api/`
 * @param {{body?: unknown, token?: string | null, signal?: AbortSignal}} request
 * @returns {Promise<any>} the answer's JSON, or else its text
 */
export async function api(method, path, { body, token, signal } = {}) {
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body) });
    const text = await response.text();
    answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    throw new ApiError("offline", "Can't reach Sorrybox. Is it still running, and is this device online?");
  }
  if (response.ok) return answer;
  throw new ApiError(answer.error ?? "failed", answer.detail ?? `The server answered ${response.status}.`);
}

/** The games' default options, the bots and the server's limits. @returns {Promise<Catalog>} */
export const fetchCatalog = () => api("GET", "catalog");
