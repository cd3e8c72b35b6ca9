/** The page's entry point: each screen is loaded when it is first visited. */
import { loadCatalogue } from "./lib/catalogue.js";
import { startRouter } from "./lib/router.js";
import { takeHomeKey } from "./lib/tables.js";

addEventListener("hashchange", takeHomeKey);
takeHomeKey();

await loadCatalogue();
startRouter(/** @type {HTMLElement} */ (document.getElementById("screen")), {
  "": () => import("./screens/start.js"),
  new: () => import("./screens/setup.js"),
  table: () => import("./screens/table.js"),
  replay: () => import("./screens/replay.js"),
  workshop: () => import("./workshop/screen.js"),
});
