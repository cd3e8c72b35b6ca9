// Holds the page to the oldest browser that it supports. Biome and tsc check everything else.
import { createRequire } from "node:module";
import css from "@eslint/css";

const { api, css: styles, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = 15.4;
const PAGE = "src/sorrybox/web/static";
const message = `Safari ${FLOOR} lacks this.`;

/** Whether one of MDN's features came to Safari after the floor, on an iPad or a Mac, or hasn't yet. */
function isTooNew({ __compat }) {
  const isThere = ({ version_added, version_removed, prefix, alternative_name, flags }) =>
    !(version_removed || prefix || alternative_name || flags) &&
    Number.parseFloat(String(version_added).replace("≤", "")) <= FLOOR;
  return ![__compat.support.safari, __compat.support.safari_ios].every((each) => [each].flat().some(isThere));
}

const children = (feature) => Object.entries(feature).filter(([, child]) => child.__compat);
const tooNew = (features) => features.filter(([, feature]) => isTooNew(feature)).map(([name]) => name);

const interfaces = [...children(api), ...children(javascript.builtins)];
const members = interfaces.flatMap(([object, owner]) =>
  children(owner).map(([name, feature]) => ({ object, property: name.replace(/_static$/, ""), feature })),
);
const newMembers = members.filter(({ feature }) => isTooNew(feature));
const GLOBAL_OBJECTS = { Document: "document", Navigator: "navigator", Crypto: "crypto", Window: "window" };

// Types aren't known here, so a method is judged by its name: it passes if anything old has one so named.
const oldNames = new Set(members.filter(({ feature }) => !isTooNew(feature)).map(({ property }) => property));
const newMethods = newMembers
  .filter(
    ({ object, property }) => !isTooNew(api[object] ?? javascript.builtins[object]) && /^\w+$/.test(property),
  )
  .map(({ property }) => property)
  .filter((name) => !oldNames.has(name));

const restricted = (...selectors) => ["error", ...selectors.map((selector) => ({ selector, message }))];

const SCRIPTS = {
  "no-restricted-globals": [
    "error",
    ...tooNew([...interfaces, ...children(api.Window)]).map((name) => ({ name, message })),
  ],
  "no-restricted-properties": [
    "error",
    ...newMembers.map(({ object, property }) => ({
      object: GLOBAL_OBJECTS[object] ?? object,
      property,
      message,
    })),
  ],
  "no-restricted-syntax": restricted(
    `CallExpression > MemberExpression.callee > Identifier.property[name=/^(${newMethods.join("|")})$/]`,
    "StaticBlock",
    String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
  ),
};

const newFunctions = tooNew([styles.types, styles.types.color, styles.types.image].flatMap(children));
const UNGUARDED = ":not(Atrule[name=supports] *)";

const STYLES = {
  // What every browser had by 2021, and what else the floor has.
  "css/use-baseline": [
    "error",
    {
      available: 2021,
      allowSelectors: ["has", "focus-visible", "backdrop"],
      allowUnits: ["dvh"],
      allowProperties: [
        "accent-color",
        "appearance",
        "color-scheme",
        "contain",
        "mask",
        "outline",
        "rotate",
        "scale",
        "translate",
      ]
        // Where these are unknown, nothing is amiss. `user-select` is held to its prefix below.
        .concat("forced-color-adjust", "overscroll-behavior", "user-select"),
      allowPropertyValues: { "align-content": ["start"], "overflow-wrap": ["anywhere"] },
    },
  ],
  "no-restricted-syntax": restricted(
    // The rule above doesn't read the values of custom properties.
    String.raw`Raw[value=/(?<![\w-])(${newFunctions.join("|")})\(|\d(cq[a-z]+|r?lh)\b/]${UNGUARDED}`,
    `Function > Identifier[name=from]${UNGUARDED}`,
    "FeatureRange",
    "Block:has(> Declaration[property=user-select]):not(:has(> Declaration[property=-webkit-user-select]))",
  ),
};

export default [
  { files: [`${PAGE}/**/*.js`], languageOptions: { ecmaVersion: 2022 }, rules: SCRIPTS },
  // This one tells older browsers that they are too old, so they must be able to read it.
  { files: [`${PAGE}/too-old.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: [`${PAGE}/**/*.css`], plugins: { css }, language: "css/css", rules: STYLES },
];
