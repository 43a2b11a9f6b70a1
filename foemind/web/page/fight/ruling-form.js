// "Something else": an action spent on a Check and an effect that the GM or the solo player names.

import { dropdown, field, form, numberBox, row, setOptions } from "../components/controls.js";
import { h } from "../components/dom.js";
import { state } from "../store.js";

/** @import { Sent } from "../api.js" */
/** @import { Ruling } from "openapi" */

/**
 * @param {(ruling: Sent<Ruling>) => unknown} submit
 * @param {HTMLElement} buttons
 * @param {string} [hero] In solo play, who acts. The GM picks anyone in the form.
 * @returns {() => HTMLFormElement} Brings the form up to date, so that what is typed outlasts a new view.
 */
export function createRulingForm(submit, buttons, hero) {
  const { terms } = state.view;
  const [needs, usual] = [terms.difficulty, terms.usual_difficulty];
  const [unit, target] = [dropdown([]), dropdown([])];
  const what = h("input", {
    required: true,
    maxlength: 200,
    placeholder: "Kicks over the brazier",
    "data-key": "what",
  });
  const difficulty = numberBox(needs, { min: 1, max: 40, placeholder: "None", value: hero && usual });
  const dice = numberBox("Dice", { min: 1, max: 100, value: 4, required: true });
  const damage = numberBox("Damage dealt", { min: -9999, max: 9999, placeholder: "0" });
  const edge = dropdown([
    ["0", "Even"],
    ["1", terms.advantage],
    ["-1", terms.disadvantage],
  ]);
  const condition = dropdown([["", "None"], ...state.view.conditions]);
  const element = form(
    { class: hero ? "card stack ruling" : "stack ruling", "aria-label": "Something else" },
    () =>
      submit({
        unit: hero ?? unit.value,
        what: what.value,
        difficulty: difficulty.valueAsNumber || null,
        dice: dice.valueAsNumber,
        edge: /** @type {Ruling["edge"]} */ (Number(edge.value)),
        target: target.value || null,
        damage: damage.valueAsNumber || 0,
        condition: condition.value || null,
      }),
    row(!hero && field("Who", unit), field("Does what", what)),
    row(field(needs, difficulty), terms.has_dice_count && field("Dice", dice), field("Edge", edge)),
    row(field("To whom", target), field("Damage", damage), field("Condition gained", condition)),
    !hero && terms.ruling_hint !== "" && h("small", null, terms.ruling_hint),
    buttons,
  );
  let lastReady = "";
  return () => {
    const ready = state.view.turn?.ready ?? [];
    if (lastReady !== String(ready) && !element.contains(document.activeElement)) unit.value = "";
    lastReady = String(ready);
    const present = state.view.units.filter(({ id, out }) => !out && id !== hero).map(({ id, name }) => [id, name]);
    setOptions(
      unit,
      present.toSorted(([one], [other]) => Number(ready.includes(other)) - Number(ready.includes(one))),
    );
    setOptions(target, [["", "Itself"], ...present]);
    return element;
  };
}
