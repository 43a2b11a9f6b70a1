// The GM's panel: the heroes' turn, the foes' card, the table's rolls, and the end of the fight.
import { get, post } from "./api.js";
import { accept, go, map, send, settled, toast, view } from "./app.js";
import { cardOf } from "./card.js";
import { fill, focusOn, h, stylesheet, titled } from "./dom.js";
import { button, named, whole } from "./gm-parts.js";
import { entriesAreValid } from "./presses.js";
import { somethingElse } from "./rulings.js";

/** @typedef {import("./types").View} View */

/** @type {HTMLElement} */
let root;
let isPlanning = false;
/** What the GM has unfolded. @type {Set<string>} */
const unfolded = new Set();
/** @type {ReturnType<typeof somethingElse>} */
let ruling;
let lastAsked = "";

/** Send a command that may call for a search. Edits do not wait for it. @param {object} command */
async function plan(command) {
  if (isPlanning || !entriesAreValid()) return;
  const fight = `/api/fights/${view.id}`;
  isPlanning = true;
  render(view);
  try {
    if (await settled()) await post(`${fight}/gm/plan`, { version: view.version, command });
  } catch (error) {
    toast(error);
  }
  await get(fight).then(accept, toast);
  isPlanning = false;
  if (!root.isConnected) return;
  render(view);
  if (document.activeElement === document.body) focusOn(root, "go");
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
}

/** @param {string} key @param {string} title @param {import("./dom.js").Child[]} children */
function fold(key, title, ...children) {
  /** @param {Event} event */
  const ontoggle = ({ target }) => (/** @type {HTMLDetailsElement} */ (target).open ? unfolded.add(key) : unfolded.delete(key));
  return h("details", { open: unfolded.has(key), ontoggle }, h("summary", { "data-key": `fold-${key}` }, title), children);
}

/** @param {any} turn */
function asking({ prompt, doing }) {
  /** @param {string} typed */
  const answer = (typed) => plan({ type: "result", typed });
  const field = h("input", { "aria-label": "Result", "data-key": "result", size: 8, autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    answer(field.value.trim() || "roll");
  }
  return h(
    "section",
    { class: "card stack asking", "aria-label": "Roll" },
    doing && h("p", null, doing.say, " ", h("span", { class: "muted" }, doing.why)),
    prompt.so_far.map((/** @type {string} */ line) => h("p", { class: "muted" }, line)),
    h("h2", null, prompt.text),
    prompt.hint && h("form", { class: "row", onsubmit }, field, h("button", null, "Enter"), h("small", null, `Type ${prompt.hint}.`)),
    h(
      "div",
      { class: "row" },
      prompt.shortcuts.map((/** @type {string} */ word) => button(word, () => answer(word))),
      prompt.hint && button("Roll it", () => answer("roll")),
    ),
  );
}

/** @param {string} text @param {[string, () => unknown][]} answers */
function question(text, ...answers) {
  const buttons = answers.map(([label, act]) => button(label, act, { "data-key": `${text}${label}` }));
  return h("section", { class: "card stack asking", "aria-label": text }, h("h2", null, text), h("div", { class: "row" }, buttons));
}

/** @param {any} turn */
function initiative({ initiative: order, up }) {
  /** @param {number} at */
  const swapped = (at) => [...order.slice(0, at - 1), order[at], order[at - 1], ...order.slice(at + 1)];
  const names = order.map((/** @type {string} */ id) => named(id).name);
  const next = order.indexOf(up) + 1;
  const rows = order.map((/** @type {string} */ id, /** @type {number} */ at) =>
    h(
      "li",
      { class: `row ${named(id).side}`, "aria-current": id === up },
      h("span", { class: "spacer" }, id === up && "▶ ", names[at]),
      id !== up && button("Go now", () => plan({ type: "initiative", up: id }), { "aria-label": `${names[at]} goes now`, class: "quiet" }),
      button("↑", () => plan({ type: "initiative", order: swapped(at) }), { "aria-label": `${names[at]} earlier`, disabled: at === 0 }),
      button("↓", () => plan({ type: "initiative", order: swapped(at + 1) }), { "aria-label": `${names[at]} later`, disabled: at === order.length - 1 }),
    ),
  );
  const coming = [...names.slice(next), ...names.slice(0, next)].slice(0, Math.min(4, names.length - 1));
  return fold("initiative", `Initiative: ${named(up).name}, then ${coming.join(", ")}`, h("ol", { class: "initiative", "aria-label": "Initiative" }, rows));
}

/** @param {string} id */
function stores(id) {
  const hero = named(id);
  return ["Mana", "Luck"]
    .filter((name) => name in hero.stores)
    .map((name) => {
      const field = whole(`${hero.name}'s ${name}`, { value: hero.stores[name], min: 0, max: 200, "data-key": `${id}-${name}` });
      field.onchange = () => field.value && field.reportValidity() && send({ type: "store", unit: id, name, left: field.valueAsNumber });
      return h("label", { class: "row" }, name, field);
    });
}

/** @param {any} summary */
function ending({ verdict, rounds, heroes, foes }) {
  async function carry() {
    if (!(await settled())) return;
    const stored = await post(`/api/fights/${view.id}/gm/carry`);
    if (stored.length < heroes.length) toast(`Carried over for ${stored.join(", ") || "no hero"}. The others are not in your party.`);
    go("#/");
  }
  const rows = heroes.map((/** @type {string} */ id) => {
    const { name, hp, max_hp, out, conditions } = named(id);
    const facts = [`${hp} of ${max_hp} HP`, out, ...conditions].filter(Boolean).join(", ");
    return h("div", { class: "row" }, h("b", null, name), h("span", { class: "spacer" }, facts), stores(id));
  });
  return h(
    "section",
    { class: "card stack", "aria-label": "Summary" },
    h("h2", null, `${verdict} in round ${rounds}`),
    rows,
    Object.entries(foes).map(([fate, names]) => h("p", null, h("b", null, `${fate}: `), names.join(", "))),
    button("Carry into the next fight", carry, { class: "primary big" }),
    h("small", null, "The party keeps its wounds and spent resources, and those who escaped can turn up again."),
  );
}

/** @param {any} turn */
function heroesTurn(turn) {
  const after = turn.initiative[(turn.initiative.indexOf(turn.up) + 1) % turn.initiative.length];
  const isHeroNext = after && !turn.foes_are_up && !turn.prompt && named(after).side === "heroes";
  return [
    h(
      "div",
      { class: "row" },
      button("Foes' turn", () => plan({ type: "foes_turn" }), { class: "primary big spacer" }),
      isHeroNext && button(`Next: ${named(after).name}`, () => plan({ type: "next_turn" }), { class: "big" }),
    ),
    turn.reminders.map((/** @type {string} */ line) => h("p", { class: "reminder" }, line)),
  ];
}

/** @param {any} turn */
function settings({ wishes }) {
  const levels = ["book", "veteran", "mastermind"].map((level) => h("option", { value: level, selected: level === wishes.level }, titled(level)));
  const level = h("select", { "data-key": "level", onchange: () => plan({ type: "steer", level: level.value }) }, levels);
  const heroes = view.units.filter((unit) => unit.side === "heroes" && !unit.out);
  const bans = heroes.map(({ id, name }) => {
    const isSpared = wishes.bans.includes(id);
    const bans = isSpared ? wishes.bans.filter((/** @type {string} */ one) => one !== id) : [...wishes.bans, id];
    return button(`Spare ${name}`, () => plan({ type: "steer", bans }), { class: "chip", "aria-pressed": isSpared });
  });
  const spared = heroes.filter(({ id }) => wishes.bans.includes(id)).map(({ name }) => name);
  const spenders = heroes.filter(({ id }) => stores(id).length);
  return [
    fold("foes", `How the foes play${spared.length ? ` (sparing ${spared.join(", ")})` : ""}`, h("div", { class: "stack" }, h("label", { class: "row" }, "Foes play as", level), h("div", { class: "chips" }, bans))),
    spenders.length > 0 && fold("stores", "Mana and Luck", h("div", { class: "stack" }, spenders.map(({ id, name }) => h("div", { class: "row" }, h("b", { class: "spacer" }, name), stores(id))))),
    h("div", null, button("End the fight", () => send({ type: "end_fight" }), { class: "quiet danger" })),
  ];
}

/** @param {HTMLElement} element */
export function mount(element) {
  stylesheet("gm.css");
  root = h("div", { class: "gm stack", tabindex: -1, style: { outline: "none" } });
  ruling = somethingElse(plan);
  isPlanning = false;
  element.append(root);
  if (view.panels.turn?.foes_are_up && !view.can_undo && !view.can_redo) queueMicrotask(() => plan({ type: "foes_turn" }));
}

/** @param {View} view */
export function render({ panels: { turn, endings } }) {
  root.ariaBusy = String(isPlanning);
  if (!turn) {
    map.arrows([]);
    return fill(root, endings?.summary && ending(endings.summary));
  }
  const { card, prompt } = turn;
  const lines = new Map((card?.sections ?? []).flatMap((/** @type {any} */ one) => one.lines.map((/** @type {any} */ line) => [line.number, line])));
  map.arrows(turn.doing ? [turn.doing] : [...lines.values()].map(({ order, number }) => ({ ...order, number })));
  fill(
    root,
    h("p", { class: "planning", role: "status" }, isPlanning && "The foes are thinking…"),
    turn.offers.map((/** @type {string} */ unit) =>
      question(
        `${named(unit).name} surrenders. Is that accepted?`,
        ["Accept", () => plan({ type: "quarter", unit, accepted: true })],
        ["Refuse", () => plan({ type: "quarter", unit, accepted: false })],
      ),
    ),
    endings.in_flight.map((/** @type {string} */ group) =>
      question(
        `${group} flee. Does anyone give chase?`,
        ["Give chase", () => send({ type: "chase", group, given: true })],
        ["Let them go", () => send({ type: "chase", group, given: false })],
      ),
    ),
    prompt && asking(turn),
    !card && heroesTurn(turn),
    card && cardOf(turn, plan, fold),
    !card && turn.report.length > 0 && h("ul", { class: "report", "aria-label": "Just now" }, turn.report.map((/** @type {string} */ line) => h("li", null, line))),
    turn.up && initiative(turn),
    fold("else", "Something else", ruling()),
    settings(turn),
  );
  const asked = JSON.stringify([prompt, turn.doing?.unit]);
  if (prompt && asked !== lastAsked) {
    root.querySelector(".asking")?.scrollIntoView({ block: "nearest" });
    if (turn.is_stepping && matchMedia("(pointer: fine)").matches) focusOn(root, "result");
  }
  lastAsked = asked;
}
