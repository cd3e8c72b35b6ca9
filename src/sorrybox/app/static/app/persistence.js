/** Asking the browser never to clear the app's storage by itself. */
import { change, state } from "./state.js";

/** Some browsers ask the player, so this waits until there is a game to keep, and asks once a visit. */
export async function askToPersist(again = false) {
  if (state.persistent !== undefined && !again) return;
  change({ persistent: false });
  change({ persistent: (await navigator.storage?.persist?.().catch(() => false)) ?? false });
}
