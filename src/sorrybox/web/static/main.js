/** The page's entry point: each screen is loaded when it is first visited. */
import { loadCatalogue, t } from "./lib/catalogue.js";
import { toast } from "./lib/messages.js";
import { startRouter } from "./lib/router.js";
import { whenRefused } from "./lib/storage.js";
import { takeHomeKey } from "./lib/tables.js";

async function start() {
  addEventListener("hashchange", takeHomeKey);
  takeHomeKey();
  await loadCatalogue();
  whenRefused(() => {
    whenRefused(() => {});
    toast(t("storage.refused"));
  });
  startRouter(/** @type {HTMLElement} */ (document.getElementById("screen")), {
    "": () => import("./screens/start.js"),
    new: () => import("./screens/setup.js"),
    table: () => import("./screens/table.js"),
    replay: () => import("./screens/replay.js"),
    game: () => import("./send/screen.js"),
    position: () => import("./position/screen.js"),
    learn: () => import("./learn/screen.js"),
    puzzles: () => import("./puzzles/screen.js"),
    family: () => import("./household/screen.js"),
    box: () => import("./box/screen.js"),
    workshop: () => import("./workshop/screen.js"),
  });
}

if (!("tooOld" in document.documentElement.dataset)) await start();
