// Elements are built here, and a string only ever becomes a text node.

/** @typedef {Node | string | number | boolean | null | undefined | readonly unknown[]} Child */
/**
 * @typedef {Record<string, any> | null} Props `onclick` listens, `style` and `dataset` are objects, the rest are
 *   attributes.
 */

const PROPERTIES = new Set(["value", "checked", "selected"]);

/** @param {readonly unknown[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && typeof child !== "boolean")
    .map((child) => (child instanceof Node ? child : String(child)));
}

/** @template {HTMLElement | SVGElement} T @param {T} element @param {Props} props @param {Child[]} children */
function build(element, props, children) {
  element.append(...nodes(children));
  for (const [key, value] of Object.entries(props ?? {})) {
    if (value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2).toLowerCase(), value);
    else if (key === "style" || key === "dataset") Object.assign(element[key], value);
    else if (PROPERTIES.has(key)) Object.assign(element, { [key]: value });
    else if (typeof value !== "boolean" || key.startsWith("aria-")) element.setAttribute(key, String(value));
    else element.toggleAttribute(key, value);
  }
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Props} [props] @param {Child[]} children */
export function h(tag, props = null, ...children) {
  return build(document.createElement(tag), props, children);
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Props} [props] @param {Child[]} children */
export function svg(tag, props = null, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** Replace what an element holds. The focus stays on the control with the same `data-key`.
 * @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  if (key) focusOn(element, key);
}

/** @param {Element} element @param {string} key */
export function focusOn(element, key) {
  const found = element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (found instanceof HTMLElement || found instanceof SVGElement) found.focus({ preventScroll: true });
}

/** Load a style sheet once, by its path from index.html. @param {string} href */
export function stylesheet(href) {
  if (!document.querySelector(`link[href="${href}"]`)) document.head.append(h("link", { rel: "stylesheet", href }));
}

/** Open another screen. @param {string} hash such as "#/build" */
export function navigate(hash) {
  location.hash = hash;
}
