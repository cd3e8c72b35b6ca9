/** Building elements. Strings always become text nodes, so a name can never become markup. */

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes. `onclick` and the like add listeners; null and false remove, except for `aria-*`.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const spelled = name.startsWith("aria-");
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value == null || (value === false && !spelled)) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !spelled ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children, leaving out null, undefined and false.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat(2).filter((child) => child != null && child !== false);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * A decorative SVG picture, hidden from screen readers.
 * @param {string} viewBox
 * @param {string} className
 * @param {Child[]} children
 */
export function picture(viewBox, className, ...children) {
  return s("svg", { viewBox, class: className, "aria-hidden": true }, ...children);
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Loads style sheets once, by their paths under static/.
 * @param {string[]} paths
 */
export function loadStyles(...paths) {
  for (const path of paths.filter((path) => !sheets.has(path))) {
    const href = new URL(`../${path}`, import.meta.url).href;
    const loading = new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
    sheets.set(path, loading);
  }
  return Promise.all(paths.map((path) => sheets.get(path)));
}
