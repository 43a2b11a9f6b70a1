// Small controls that the GM's and the ships' panels share.
import { view } from "./app.js";
import { h } from "./dom.js";

/** @param {string} label @param {() => unknown} onclick @param {Record<string, any>} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, "data-key": props["aria-label"] ?? label, ...props }, label);
}

/** A field for a whole number. @param {string} label @param {Record<string, any>} [props] */
export function whole(label, props = {}) {
  return h("input", { type: "number", step: 1, "aria-label": label, ...props });
}

/** @param {string} id */
export function named(id) {
  return /** @type {import("./types").Unit} */ (view.units.find((unit) => unit.id === id));
}

/** @param {HTMLSelectElement} select @param {string[][]} options values and labels. The choice is kept if it still is one. */
export function offer(select, options) {
  const { value } = select;
  select.replaceChildren(...options.map(([key, label]) => h("option", { value: key, selected: key === value }, label)));
  return select;
}
