// The foes' card: their orders, grouped by the hero attacked.
import { send, view } from "./app.js";
import { h, titled } from "./dom.js";
import { button, named, offer, whole } from "./gm-parts.js";
import { entriesAreValid } from "./presses.js";

/** @typedef {(command: object) => unknown} Plan */
/** @typedef {(key: string, title: string, ...children: import("./dom.js").Child[]) => HTMLElement} Fold */

/** @param {string} id */
function heroRow(id) {
  const hero = named(id);
  const now = hero.out === "down" ? "down" : 2 * hero.hp <= hero.max_hp ? "hurt" : "fine";
  const marks = ["fine", "hurt", "down"].map((as) =>
    button(titled(as), () => send({ type: "mark", unit: id, as }), { "aria-label": `${hero.name} is ${as}`, "aria-pressed": as === now }),
  );
  return h("div", { class: "row" }, h("h3", { class: "spacer" }, hero.name, " ", h("small", null, `${hero.hp}/${hero.max_hp}`)), h("div", { class: "segmented" }, marks));
}

/** Damage to foes that is typed and not yet sent, by fight and foe. @type {Map<string, number>} */
const typed = new Map();

/** An amount that is not taken goes back to its field. */
function sendTyped() {
  if (!entriesAreValid()) return;
  for (const { id } of view.units) {
    const key = `${view.id} ${id}`;
    const amount = typed.get(key);
    typed.delete(key);
    if (amount) send({ type: "hurt", unit: id, amount }).then((made) => made || typed.set(key, amount));
  }
}

/** @param {string} id @param {string} key */
function damage(id, key) {
  const { name, hp, max_hp } = named(id);
  const field = whole(`Damage to ${name}`, { value: typed.get(`${view.id} ${id}`) || "", "data-key": `damage-${key}`, enterkeyhint: "done" });
  field.oninput = () => typed.set(`${view.id} ${id}`, field.valueAsNumber);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    sendTyped();
  }
  return h("form", { onsubmit }, h("label", null, h("small", null, "Foe takes"), field, h("small", null, `${hp}/${max_hp}`)));
}

/** @param {any} line @param {Record<string, string>} pins @param {Plan} plan */
function changing({ order, actions, pin }, pins, plan) {
  const action = offer(h("select", { "aria-label": `${order.name}'s action` }), [["", "Best action"], ...actions.map((/** @type {string} */ name) => [name, name]), ["wait", "No action"]]);
  const targets = view.units.filter((unit) => !unit.out).map(({ id, name }) => [id, name]);
  const target = offer(h("select", { "aria-label": `${order.name}'s target` }), [["", "Best target"], ...targets]);
  const place = h("input", { "aria-label": `${order.name}'s place`, placeholder: "Place, or stay", size: 11 });
  const { [order.unit]: _, ...others } = pins;
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const parts = [place.value.trim(), action.value, target.value].filter(Boolean).join(", ");
    plan({ type: "steer", pins: parts ? { ...others, [order.unit]: parts } : others });
  }
  return h("form", { class: "row", onsubmit }, action, target, place, h("button", null, "Pin"), pin && button("Unpin", () => plan({ type: "steer", pins: others })));
}

/** @param {any} turn @param {Plan} plan @param {Fold} fold */
export function cardOf({ card, wishes, offers, report, is_stepping }, plan, fold) {
  /** @param {any} line @param {string} key */
  const item = (line, key) =>
    h(
      "li",
      null,
      h("span", { class: "number" }, line.number),
      h(
        "div",
        null,
        h("p", null, line.order.say),
        h("small", null, [line.order.why, ...line.order.modifiers.map((/** @type {string} */ one) => `${one}.`)].join(" ")),
        fold(`change-${key}`, line.pin ? `Pinned: ${line.pin}` : "Change", changing(line, wishes.pins, plan)),
      ),
      damage(line.order.unit, key),
    );
  const sections = card.sections.map((/** @type {any} */ { hero, lines }) =>
    h(
      "section",
      { class: "attacked", "aria-label": hero ? `Against ${named(hero).name}` : "Other orders" },
      hero ? heroRow(hero) : card.sections.length > 1 && h("h3", null, "The rest"),
      h("ol", null, lines.map((/** @type {any} */ line) => item(line, `${hero}-${line.order.unit}`))),
    ),
  );
  const plans = card.plans.map((/** @type {any} */ { headline, outlook }, /** @type {number} */ at) =>
    h("button", { "aria-pressed": at === card.chosen, "data-key": `plan-${at}`, onclick: () => send({ type: "pick", plan: at }) }, `${"ABC"[at]}. ${headline} `, h("small", null, outlook)),
  );
  /** @param {string} type @param {object} [more] */
  const after = (type, more) => () => {
    sendTyped();
    plan({ type, ...more });
  };
  const stale = [...card.stale.changes, ...card.stale.illegal];
  const isIllegal = card.stale.illegal.length > 0;
  const main = { class: "primary big spacer", "data-key": "go" };
  const disabled = offers.length > 0;
  return h(
    "section",
    { class: "card stack foes-card", "aria-label": "Foes' plan" },
    h("div", null, h("h2", null, card.headline), card.outlook && h("small", null, card.outlook)),
    stale.length > 0 && h("div", { class: "stale", role: "status" }, h("b", null, "This card is out of date."), h("ul", null, stale.map((line) => h("li", null, line)))),
    [...report, ...card.notes].length > 0 && h("ul", { class: "report" }, [...report, ...card.notes].map((line) => h("li", null, line))),
    sections,
    card.reminders.map((/** @type {string} */ line) => h("p", { class: "reminder" }, line)),
    plans.length > 1 && !is_stepping && fold("plans", `Alternatives (${plans.length - 1})`, h("div", { class: "stack plans" }, plans)),
    h(
      "div",
      { class: "row finish" },
      isIllegal
        ? button("Plan again", after("steer"), main)
        : button("Done", after("done"), { ...main, disabled, title: "Move the tokens and spend the uses, with no attack rolled" }),
      !is_stepping && button("Step through", after("step"), { disabled }),
      isIllegal
        ? button("Done as read", after("done", { as_read: true }), { disabled, title: "These orders were played before the change" })
        : button("Plan again", after("steer")),
    ),
  );
}
