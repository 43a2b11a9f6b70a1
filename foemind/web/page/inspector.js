// Under the map: everyone in the fight or, once one is chosen, all that the GM can change about it.
import { fill, h, titled } from "./dom.js";
import { health, isOnMap, portrait } from "./tokens.js";

/** @typedef {import("./types").Unit} Unit */
/** @typedef {import("./types").View} View */

/** @param {() => unknown} act */
const submitted = (act) => (/** @type {Event} */ event) => (event.preventDefault(), act());

/** @param {HTMLElement} element
 * @param {{send(command: object): Promise<View | null>, choose(id: string | null): void, showAction(id: string, action: string | null): void}} table */
export function createInspector(element, { send, choose, showAction }) {
  /** @type {View} */
  let view;
  /** @type {Unit | undefined} */
  let unit;
  /** The action whose reach is lit. @type {string | null} */
  let pinned = null;

  /** @param {string} type @param {object} [fields] */
  const edit = (type, fields) => send({ type, unit: unit?.id, ...fields });

  // The fields are made once, so that what is being typed outlives a change from another tab.
  const amount = h("input", {
    type: "number",
    min: 1,
    step: 1,
    required: true,
    placeholder: "HP",
    "aria-label": "Hit points",
  });
  const place = h("input", { class: "place", required: true, autocomplete: "off" });
  const altitude = h("input", { type: "number", min: 0, max: 1000, step: 5, required: true });
  const creature = h("input", {
    list: "creature-names",
    required: true,
    placeholder: "Creature",
    "aria-label": "Creature to add",
  });
  const side = h(
    "select",
    { "aria-label": "Side to join" },
    ["foes", "heroes"].map((value) => h("option", { value }, titled(value))),
  );
  const names = h("datalist", { id: "creature-names" });
  const [roster, title, marks, conditions, facts, reminders] = [
    "roster",
    "who",
    "segmented",
    "chips",
    "chips facts",
    "stack",
  ].map((kind) => h("div", { class: kind }));

  /** @param {number} sign */
  function hurt(sign) {
    if (!amount.reportValidity()) return;
    edit("hurt", { amount: sign * amount.valueAsNumber });
    amount.value = "";
  }

  const ground = (/** @type {Unit} */ { at, altitude }) => (altitude ? at.replace(/\+\d+$/, "") : at);
  /** @param {Unit} one */
  function showPlace(one) {
    place.value = isOnMap(one) ? ground(one) : "";
    altitude.value = String(one.altitude);
  }

  async function move() {
    if (!place.reportValidity() || !altitude.reportValidity()) return;
    const to =
      place.value.trim() +
      (altitude.valueAsNumber && !/[+-]\d+\s*$/.test(place.value) ? `+${altitude.valueAsNumber}` : "");
    await edit("move", { to });
    if (unit) showPlace(unit);
  }
  place.onchange = altitude.onchange = move;

  async function add() {
    if (await send({ type: "add", creature: creature.value.trim(), side: side.value })) creature.value = "";
  }

  const everyone = h(
    "div",
    { class: "stack" },
    roster,
    h("form", { class: "row", onsubmit: submitted(add) }, creature, names, side, h("button", null, "Add creature")),
  );
  const editor = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "row" },
      title,
      h(
        "form",
        { class: "row", onsubmit: submitted(() => hurt(1)) },
        amount,
        h("button", { class: "primary" }, "Damage"),
        h("button", { type: "button", onclick: () => hurt(-1) }, "Heal"),
      ),
      marks,
      h("span", { class: "spacer" }),
      h("button", { class: "quiet danger", onclick: () => edit("remove") }, "Remove"),
      h("button", { class: "quiet", "aria-label": "Back to everyone", title: "Esc", onclick: () => choose(null) }, "✕"),
    ),
    conditions,
    h("div", { class: "row" }, h("label", null, "At ", place), h("label", null, "Altitude ", altitude), facts),
    reminders,
  );
  element.append(everyone, editor);

  /** @param {Unit} one */
  function entry(one) {
    const props = {
      class: "member",
      "aria-label": `Edit ${one.name}`,
      "data-key": one.id,
      onclick: () => choose(one.id),
    };
    const words = h("span", null, h("b", null, one.name), h("small", null, health(one)));
    return h("button", props, portrait(one, view.turn?.ready.includes(one.id)), words);
  }

  /** @param {Unit} one */
  function drawFacts(one) {
    const actions = one.actions.map((action, index) => {
      const [show, rest] = [() => showAction(one.id, action.name), () => showAction(one.id, pinned)];
      const onclick = () => ((pinned = pinned === action.name ? null : action.name), rest(), drawFacts(one));
      const isRanged = !action.extent || action.shape === "sphere";
      const feet = [isRanged && `${action.reach} ft`, action.extent && `${action.extent} ft ${action.shape}`];
      const props = {
        class: "chip action",
        "aria-pressed": pinned === action.name,
        "data-key": `action ${index}`,
        onclick,
      };
      const reach = view.board.kind === "grid" ? { onpointerenter: show, onpointerleave: rest } : {};
      return h("button", { ...props, ...reach }, action.name, " ", h("small", null, feet.filter(Boolean).join(", ")));
    });
    const stores = Object.entries(one.stores).map(([name, left]) => `${titled(name)} ${left}`);
    fill(
      facts,
      h(
        "span",
        { class: "muted" },
        [`Speed ${one.speed} ft`, ...(one.fly ? [`Fly ${one.fly} ft`] : []), ...stores].join(" · "),
      ),
      actions,
    );
    fill(
      reminders,
      one.reminders.map((text) => h("small", { class: "reminder" }, text)),
    );
  }

  /** @param {Unit} one */
  function drawEditor(one) {
    fill(
      title,
      portrait(one),
      h("span", null, h("h2", null, one.name), h("small", null, `${health(one)} · ${one.group}`)),
    );
    fill(
      marks,
      ["fine", "hurt", "down"].map((as) =>
        h("button", { "data-key": as, onclick: () => edit("mark", { as }) }, titled(as)),
      ),
    );
    fill(
      conditions,
      view.conditions.map((name) => {
        const has = one.conditions.includes(name);
        const onclick = () => edit("condition", { name, on: !has });
        return h("button", { class: "chip", "aria-pressed": has, "data-key": name, onclick }, titled(name));
      }),
    );
    if (document.activeElement !== place && document.activeElement !== altitude) showPlace(one);
    drawFacts(one);
  }

  return {
    /** @param {View} next @param {string | null} chosen */
    render(next, chosen) {
      if (unit?.id !== chosen) {
        if (editor.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
        [amount.value, pinned] = ["", null];
      }
      [view, unit] = [next, next.units.find(({ id }) => id === chosen)];
      [everyone.hidden, editor.hidden] = [Boolean(unit), !unit];
      if (unit) drawEditor(unit);
      else fill(roster, view.units.map(entry));
    },
    /** @param {string[]} known the creatures that can be added */
    offer: (known) =>
      fill(
        names,
        known.map((name) => h("option", { value: name })),
      ),
    /** With a mouse or keys, damage can be typed at once. A touch screen's keyboard would hide the map. */
    focus: () => matchMedia("(pointer: fine)").matches && amount.focus({ preventScroll: true }),
  };
}
