// Something else, in solo play: a Check and an effect that the player names.
import { h, titled } from "./dom.js";

/** @param {import("./types").View} view @param {string} unit @param {(ruling: object) => unknown} onDone @param {() => unknown} onClose */
export function improviser(view, unit, onDone, onClose) {
  const isAndrus = view.ruleset === "andrus";
  /** @param {number} value @param {number} min @param {number} max */
  const number = (value, min, max) => h("input", { type: "number", value, min, max });
  /** @param {string[][]} choices */
  const list = (choices) => h("select", null, choices.map(([value, name]) => h("option", { value }, name)));
  /** @param {string} label @param {HTMLElement} control */
  const field = (label, control) => h("label", { class: "field" }, label, control);
  const others = view.units.filter((one) => !one.out && one.id !== unit);
  const what = h("input", { required: true, maxlength: 200, placeholder: "Kick the brazier over" });
  const target = list([[unit, "Self"], ...others.map((one) => [one.id, one.name])]);
  const [difficulty, dice, damage] = [number(isAndrus ? 2 : 10, 1, 40), number(4, 1, 100), number(0, -9999, 9999)];
  const edge = list([["0", "Even"], ["1", isAndrus ? "Advantage" : "Favored"], ["-1", isAndrus ? "Disadvantage" : "Hindered"]]);
  const condition = list([["", "None"], ...view.conditions.map((name) => [name, titled(name)])]);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    onDone({
      unit,
      what: what.value,
      target: target.value,
      difficulty: Number(difficulty.value) || null,
      dice: Number(dice.value),
      edge: Number(edge.value),
      damage: Number(damage.value),
      condition: condition.value || null,
    });
  }

  return h(
    "form",
    { class: "card stack", "aria-label": "Something else", onsubmit },
    field("What is tried", what),
    h(
      "div",
      { class: "parts" },
      field(isAndrus ? "Threshold" : "Difficulty", difficulty),
      isAndrus && field("Dice", dice),
      field("Edge", edge),
      field("Falls on", target),
      field("Damage", damage),
      field("Condition", condition),
    ),
    h("div", { class: "row" }, h("button", { class: "primary" }, "Try it"), h("button", { type: "button", class: "quiet", onclick: onClose }, "Close")),
  );
}
