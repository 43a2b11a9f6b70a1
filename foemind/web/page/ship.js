// Ship against ship, until they part or come alongside.
import { send, toast } from "./app.js";
import { fill, h, stylesheet, titled } from "./dom.js";
import { button, whole } from "./gm-parts.js";

const RANGES = ["alongside", "near", "far", "distant"];
/** @type {HTMLElement} */
let root;
let ownDice = false;

/** @param {HTMLElement} element */
export function mount(element) {
  stylesheet("gm.css");
  root = element;
}

/** @param {string} [order] */
function sail(order) {
  return send({ type: "sail", order, own_dice: ownDice });
}

/** @param {any} ship @param {any} voyage @param {string} commander */
function shipRow({ name, side, hull, max_hull, captain }, voyage, commander) {
  const options = [["table", commander], ["planner", "The planner"]].map(([value, label]) => h("option", { value, selected: value === captain }, label));
  const who = h("select", { "aria-label": `Captain of ${name}`, "data-key": `captain-${side}`, onchange: () => send({ type: "helm", side, captain: who.value }) }, options);
  const field = whole(`Hull of ${name}`, { value: hull, min: 1, max: max_hull, disabled: voyage.ending !== "sailing" });
  field.onchange = () => field.value && field.reportValidity() && send({ type: "helm", side, hull: field.valueAsNumber });
  return h("div", { class: "row" }, h("b", { class: "spacer" }, name, voyage.windward === side && h("small", null, " windward")), "Hull", field, `/ ${max_hull}`, who);
}

/** @param {string} asked */
function asking(asked) {
  const field = h("input", { "aria-label": "Result", "data-key": "result", size: 10, autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (/^[\s,]*\d[\d\s,]*$/.test(field.value)) send({ type: "sea_roll", numbers: field.value.match(/\d+/g)?.map(Number) });
    else toast("Type the successes or the total, or each face with the Wild Die first.");
  }
  return h("form", { class: "stack", onsubmit }, h("h3", null, asked), h("div", { class: "row" }, field, h("button", null, "Enter"), button("Roll the whole step", () => send({ type: "sail" }))));
}

/** @param {any} voyage */
function choices(voyage) {
  if (voyage.can_board) return button("Fight on deck", () => send({ type: "board" }), { class: "primary big" });
  if (voyage.ending !== "sailing") return h("a", { class: "button", href: "#/" }, "The engagement is over. Home");
  if (voyage.asked) return asking(voyage.asked);
  const ship = voyage.ships.find((/** @type {any} */ one) => one.side === voyage.acting);
  if (!ship) return button("Roll the position contest", () => sail(), { class: "primary big" });
  if (ship.captain === "planner") {
    return [h("p", null, `${ship.name} ${voyage.choices[0].say}`), button(`${ship.name}'s turn`, () => sail(voyage.choices[0].order), { class: "primary big" })];
  }
  const orders = voyage.choices.map((/** @type {any} */ { order, say, outlook }, /** @type {number} */ at) =>
    h("button", { "data-key": order, onclick: () => sail(order) }, h("b", null, `${titled(order)}${at ? "" : " (best)"}: `), `${ship.name} ${say} `, h("small", null, `Outlook: ${outlook}.`)),
  );
  return [h("h3", null, `Orders for ${ship.name}`), h("div", { class: "stack plans" }, orders)];
}

/** @param {import("./types").View} view */
export function render({ mode, panels: { voyage } }) {
  root.hidden = !voyage;
  if (!voyage) return fill(root);
  const dice = h("input", { type: "checkbox", checked: ownDice, onchange: () => (ownDice = dice.checked) });
  fill(
    root,
    h(
      "section",
      { class: "card stack at-sea", "aria-label": "At sea" },
      h("h2", null, voyage.position),
      h("ol", { class: "ranges", "aria-label": "Range" }, RANGES.map((range) => h("li", { "aria-current": range === voyage.range }, titled(range)))),
      voyage.ships.map((/** @type {any} */ ship) => shipRow(ship, voyage, mode === "solo" ? "You" : "The table")),
      h("ul", { class: "report" }, voyage.lately.map((/** @type {string} */ line) => h("li", null, line))),
      choices(voyage),
      voyage.reminders.map((/** @type {string} */ line) => h("p", { class: "reminder" }, line)),
      h("label", null, dice, " We roll our own dice"),
    ),
  );
}
