/** Asking the workshop's side of the server. */
import { ApiError, api } from "../lib/api.js";

/** @import { Draft, JobState, Kit, Review } from "./types.js" */

const BREATHER_MS = 2000;

/** @returns {Promise<Kit>} */
export const fetchKit = () => api("GET", "workshop/kit");

/** @param {Draft} draft @param {AbortSignal} [signal] @returns {Promise<Review>} */
export const review = (draft, signal) => api("POST", "workshop/reviews", { body: draft, signal });

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Keeps a job going until it is done. The server works on it only while it is asked, so aborting cancels it.
 * @template Result
 * @param {"measurements" | "mendings" | "surprises"} job
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(state: JobState<Result>) => void} show called with each answer
 * @returns {Promise<Result>}
 */
export async function follow(job, body, signal, show) {
  for (;;) {
    try {
      const state = await api("POST", `workshop/${job}`, { body, signal });
      signal.throwIfAborted();
      show(state);
      if (state.done) return state.result;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "too_many")) throw error;
      await pause(BREATHER_MS);
    }
  }
}
