/** The workshop's long jobs. */
import { sleep } from "../lib/motion.js";
import { call, Refused } from "../lib/transport.js";

/** @import { Calls } from "../lib/types.js" */

const BREATHER_MS = 2000;

/**
 * Keeps a job going until it is done. It is worked on only while it is asked about, so aborting cancels it.
 * @template {"measure" | "balance" | "new_maze"} Job
 * @param {Job} job
 * @param {Calls[Job]["request"]} request
 * @param {AbortSignal} signal
 * @param {(state: Calls[Job]["answer"]) => void} show called with each answer
 */
export async function follow(job, request, signal, show) {
  for (;;) {
    try {
      const state = await call(job, request, { signal });
      signal.throwIfAborted();
      show(state);
      if (state.done) return state;
    } catch (error) {
      if (!(error instanceof Refused && error.code === "too_many")) throw error;
      await sleep(BREATHER_MS);
    }
  }
}
