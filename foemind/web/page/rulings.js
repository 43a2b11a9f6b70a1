// "Something else": an action spent on a Check and an effect that the GM names.
import { view } from "./app.js";
import { h, titled } from "./dom.js";
import { offer, whole } from "./gm-parts.js";

/** Gives a function that brings the form up to date, so that what is typed outlasts a new view.
 * @param {(command: object) => unknown} plan */
export function somethingElse(plan) {
  const isAndrus = view.ruleset === "andrus";
  const [unit, target, condition, edge] = [h("select"), h("select"), h("select"), h("select")];
  const what = h("input", { required: true, maxlength: 200, placeholder: "Kicks over the brazier", "data-key": "what" });
  const needs = isAndrus ? "Threshold" : "Difficulty";
  const difficulty = whole(needs, { min: 1, max: 40, placeholder: "None" });
  const dice = whole("Dice", { min: 1, max: 100, value: 4, required: true });
  const damage = whole("Damage dealt", { min: -9999, max: 9999, placeholder: "0" });
  offer(edge, [["0", "Even"], ["1", isAndrus ? "Advantage" : "Favored"], ["-1", isAndrus ? "Disadvantage" : "Hindered"]]);
  offer(condition, [["", "None"], ...view.conditions.map((name) => [name, titled(name)])]);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const check = { difficulty: difficulty.valueAsNumber || null, dice: dice.valueAsNumber, edge: Number(edge.value) };
    const effect = { target: target.value || null, damage: damage.valueAsNumber || 0, condition: condition.value || null };
    plan({ type: "something_else", ruling: { unit: unit.value, what: what.value, ...check, ...effect } });
  }
  /** @param {string} label @param {HTMLElement} control */
  function field(label, control) {
    control.ariaLabel ??= label;
    return h("label", { class: "field" }, h("small", null, label), control);
  }
  const form = h(
    "form",
    { class: "stack", "aria-label": "Something else", onsubmit },
    h("div", { class: "row" }, field("Who", unit), field("Does what", what)),
    h("div", { class: "row" }, field(needs, difficulty), isAndrus && field("Dice", dice), field("Edge", edge)),
    h("div", { class: "row" }, field("To whom", target), field("Damage", damage), field("Condition gained", condition)),
    !isAndrus && h("small", null, "Against a foe's deed, the hero Saves."),
    h("button", null, "Spend the action"),
  );
  let up = "";
  return () => {
    if (up !== String(view.turn?.ready) && !form.contains(document.activeElement)) unit.value = "";
    up = String(view.turn?.ready);
    const present = view.units.filter((one) => !one.out);
    const isUp = (/** @type {{id: string}} */ { id }) => Number(view.turn?.ready.includes(id));
    offer(unit, [...present].sort((a, b) => isUp(b) - isUp(a)).map(({ id, name }) => [id, name]));
    offer(target, [["", "Itself"], ...present.map(({ id, name }) => [id, name])]);
    return form;
  };
}
