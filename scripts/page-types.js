/** Writes the page's lib/service.d.ts from the service's Python classes. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const text = execFileSync("python", ["-m", "sorrybox.web.schema"], { encoding: "utf8" });
// A title becomes a type, so a field called `draft` would take the name of the class Draft.
const untitled = (key, value) => (key === "title" && typeof value === "string" ? undefined : value);
const types = await compile(JSON.parse(text, untitled), "Calls", {
  additionalProperties: false,
  maxItems: -1,
});
writeFileSync(new URL("../src/sorrybox/web/static/lib/service.d.ts", import.meta.url), types);
