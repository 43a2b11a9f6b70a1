// Solo play: the player's orders, the questions that come up, and the computer's turns.
import { get, post } from "./api.js";
import { accept, choose, map, send, toast, view } from "./app.js";
import { fill, h, stylesheet, titled } from "./dom.js";
import { improviser } from "./improvise.js";
import { reviewCard } from "./review.js";
import { spellBuilder } from "./spells.js";
import { percent } from "./words.js";

/** @typedef {{unit: string, to?: string | null, action?: string | null, target?: string | null, aim?: string | null, end?: string | null, leaves?: boolean, lets_go?: boolean}} Choice */
/** @typedef {{to: string, feet: number, dash: boolean, risks: string[]}} Step */
/** @typedef {{choice: Choice, name: string, odds: string, notes: string[], risks: string[]}} Shot */
/** @typedef {{at: string, path: string[], carries: boolean, moves: Step[], actions: string[], action: string | null, is_area: boolean, shots: Shot[], onward: string[], can_leave: boolean, holds: string | null, reminders: string[]}} Options */
/** @typedef {{id: string, name: string, computer: boolean, is_up: boolean, is_open: boolean, casts: boolean, again: string | null, not_again: string, focus: string[]}} Hero */
/** @typedef {{text: string, advised: boolean, so_far: string[]}} Question */
/** @typedef {{foes: string, heroes: Hero[], up: string[], question: Question | null, standing: Record<string, string>, waiting: string, stopped: string, since: string[]}} Solo */
/** @typedef {{headline: string, tips: {say: string, why: string}[], choice: Choice, heroes_win: number | null}} Hint */

const LEVELS = ["random", "book", "veteran", "mastermind"];
const STANDING = { ask: "Ask me", always: "Always", never: "Never", advised: "As advised" };
const RESULTS = /** @type {Record<string, string>} */ ({ heroes: "The heroes win", foes: "The foes win", draw: "A draw" });
const MOST_CHIPS = 6;

const [turn, extra, settings] = [h("div", { class: "stack" }), h("div", { class: "stack" }), h("div", { class: "stack" })];
/** The order being put together. @type {Choice} */
let wish = { unit: "" };
/** What a click on the map sets. @type {"to" | "aim" | "end"} */
let picking = "to";
/** @type {Options | null} */
let options = null;
/** Each hero's action, which stays picked from turn to turn. @type {Map<string, string>} */
const favourites = new Map();
let isBusy = false;
let overrides = false;
let asked = 0;

/** @returns {Solo} */
const solo = () => view.panels.solo;
/** @param {string} tail */
const url = (tail) => `/api/fights/${view.id}/solo/${tail}`;
const run = () => (view.ruleset === "vagabond" ? "Rush" : "Dash");

/** @param {string} label @param {() => unknown} onclick @param {Record<string, unknown>} [props] */
function button(label, onclick, props) {
  return h("button", { "data-key": label, disabled: isBusy, onclick, ...props }, label);
}

/** Send a command, then let the foes think for as long as they have turns. An undo never starts this, so it can go on back.
 * @param {object} command */
async function play(command) {
  if (isBusy) return;
  const { id } = view;
  isBusy = true;
  draw();
  try {
    if (!(await send(command))) return;
    while (view.id === id && solo().waiting === "think") {
      await post(url("think"));
      accept(await get(`/api/fights/${id}`));
    }
  } finally {
    isBusy = false;
    if (view.id === id) draw();
    if (document.activeElement === document.body) turn.querySelector("section")?.focus({ preventScroll: true });
  }
}

/** @param {Choice} choice */
const give = (choice) => play({ type: "solo-order", choice });

/** @param {Partial<Choice>} change */
async function amend(change) {
  wish = { ...wish, end: null, ...change };
  picking = "to";
  const ticket = ++asked;
  try {
    const found = await post(url("options"), wish);
    if (ticket === asked) options = found;
  } catch (error) {
    if (ticket === asked) toast(error);
  }
  if (ticket === asked) draw();
}

/** @param {string} unit */
function take(unit) {
  [wish, options] = [{ unit, action: favourites.get(unit) }, null];
  fill(extra);
  map.select(unit);
  draw();
  return amend({});
}

/** @param {string} action */
function pickAction(action) {
  favourites.set(wish.unit, action);
  return amend({ action, aim: null });
}

/** @param {string} place */
function pick(place) {
  if (!options) return choose(null);
  if (picking === "aim") return amend({ aim: place });
  if (picking === "end") {
    return options.onward.includes(place) ? amend({ to: wish.to ?? options.at, end: place }) : toast(`It cannot move on to ${place}.`);
  }
  if (place === options.at) return amend({ to: null });
  return options.moves.some((step) => step.to === place) ? amend({ to: place }) : toast(`${place} is out of reach this turn.`);
}

function drawMap() {
  const moves = (picking === "to" && options?.moves) || [];
  /** @param {(step: Step) => boolean} test */
  const places = (test) => moves.filter(test).map((step) => step.to);
  map.light(picking === "end" ? options?.onward ?? [] : places((step) => !step.dash), "move");
  map.light(places((step) => step.dash), "dash");
  map.light(places((step) => step.risks.length > 0), "risk");
  map.light(options && wish.aim ? [wish.aim] : [], "blast");
  const path = options?.path;
  map.arrows(path && (path.length > 1 || wish.end) ? [{ unit: wish.unit, path, back: wish.end ? [wish.end] : [] }] : null);
}

/** @param {string} label @param {string[]} places @param {"to" | "end"} part @param {string} none @param {(place: string) => string} [words] */
function placeList(label, places, part, none, words = (place) => place) {
  /** @param {Event} event */
  function onchange(event) {
    const place = /** @type {HTMLSelectElement} */ (event.target).value || null;
    amend(part === "to" ? { to: place } : { to: wish.to ?? options?.at, end: place });
  }
  const list = places.map((place) => h("option", { value: place, selected: place === wish[part] }, words(place)));
  const select = h("select", { "data-key": label, "aria-label": label, onchange }, h("option", { value: "" }, none), list);
  return h("label", { class: "pick" }, h("span", null, label), select);
}

/** @param {string} label @param {"aim" | "end"} part */
function picker(label, part) {
  function toggle() {
    picking = picking === part ? "to" : part;
    draw();
  }
  return button(label, toggle, { "aria-pressed": picking === part });
}

/** @param {Options} found */
function moving(found) {
  const steps = new Map(found.moves.map((step) => [step.to, step]));
  // With "Then to" set, the order does not end at this place, and each target shows the risks of the whole of it.
  const chosen = wish.end ? undefined : steps.get(wish.to ?? "");
  /** @param {string} place */
  function words(place) {
    const step = /** @type {Step} */ (steps.get(place));
    return [place, view.board.kind === "grid" && `${step.feet} ft`, step.dash && run(), step.risks.length && "risky"].filter(Boolean).join(" · ");
  }
  const key = [["move", "Move"], ["dash", run()], ["risk", "Risky"]].map(([kind, name]) => h("span", { class: `key key-${kind}` }, name));
  return [
    steps.size > 0 && h("div", { class: "row" }, placeList("Move to", [...steps.keys()], "to", "Pick a lit place", words)),
    steps.size > 0 && view.board.kind === "grid" && h("div", { class: "row muted" }, key),
    chosen?.risks.map((risk) => h("p", { class: "reminder" }, risk)),
    chosen && button(`${chosen.dash ? run() : "Move"} to ${chosen.to} and end turn`, () => give({ unit: wish.unit, to: chosen.to })),
  ];
}

/** @param {Options} found */
function afterthoughts(found) {
  const flee = () => give({ unit: wish.unit, to: wish.to, leaves: true });
  return [
    found.holds && button(`Let go of ${found.holds}`, () => give({ unit: wish.unit, lets_go: true })),
    found.can_leave && button(`Flee the fight from ${wish.to ?? found.at}`, flee, { class: "quiet danger" }),
    found.reminders.map((line) => h("p", { class: "reminder" }, line)),
  ];
}

/** @param {Shot} shot @param {Options} found */
function shotButton(shot, found) {
  const { action, target, to, end } = shot.choice;
  const way = [to !== found.at && `from ${to}`, end && `then to ${end}`].filter(Boolean).join(", ");
  return h(
    "button",
    { class: "shot", disabled: isBusy, "data-key": `shot ${target}`, onclick: () => give(shot.choice) },
    h("span", null, h("b", null, target === wish.unit ? action : `${action}: ${shot.name}`), way && ` ${way}`),
    shot.odds && h("span", null, shot.odds),
    shot.notes.length > 0 && h("small", null, shot.notes.join(" ")),
    shot.risks.map((risk) => h("small", { class: "danger" }, `⚠ ${risk}`)),
  );
}

/** @param {Options} found @param {Hero} hero */
function acting(found, hero) {
  if (!found.action) return null;
  const chip = (/** @type {string} */ name) => button(name, () => pickAction(name), { class: "chip action", "aria-pressed": name === found.action });
  const rest = found.actions.slice(MOST_CHIPS).filter((name) => name !== found.action);
  const more = h(
    "select",
    { class: "chip", "aria-label": "More actions", "data-key": "more", onchange: () => pickAction(more.value) },
    h("option", { value: "" }, `${rest.length} more…`),
    rest.map((name) => h("option", { value: name }, name)),
  );
  /** @param {string} cast */
  async function prepare(cast) {
    favourites.set(hero.id, cast);
    if (found.actions.includes(cast)) await take(hero.id);
    else await send({ type: "solo-prepare", unit: hero.id, cast });
  }
  async function build() {
    fill(extra, await spellBuilder(url(`spells?unit=${encodeURIComponent(hero.id)}`), prepare, () => fill(extra)));
    extra.querySelector("select")?.focus();
  }
  const isDash = found.moves.some((step) => step.to === wish.to && step.dash);
  const none = isDash ? `A ${run()} takes the action.` : wish.to || wish.aim ? "No target from there." : "No target is in reach this turn.";
  return [
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Actions" },
      found.actions.filter((name) => !rest.includes(name)).map(chip),
      rest.length > 0 && more,
      hero.casts && !hero.is_open && button("Build a spell…", build, { class: "chip" }),
    ),
    found.is_area && h("div", { class: "row" }, picker("Aim on the map", "aim"), wish.aim && button(`Clear the aim at ${wish.aim}`, () => amend({ aim: null }), { class: "quiet" })),
    found.onward.length > 0 && (found.carries || view.ruleset !== "vagabond") && h("div", { class: "row" }, placeList("Then to", found.onward, "end", "Stay"), picker("On the map", "end")),
    found.shots.length ? h("div", { class: "stack", role: "group", "aria-label": "Targets" }, found.shots.map((shot) => shotButton(shot, found))) : h("p", { class: "muted" }, none),
  ];
}

async function askHint() {
  const { version } = view;
  fill(extra, h("p", { class: "card muted", role: "status" }, "Thinking…"));
  /** @type {Hint | void} */
  const hint = await get(url("hint")).catch(toast);
  if (version !== view.version) return;
  if (!hint) return fill(extra);
  const first = view.units.find((unit) => unit.id === hint.choice.unit)?.name;
  fill(
    extra,
    h(
      "section",
      { class: "card stack", "aria-label": "Hint" },
      h("h3", null, hint.headline),
      hint.tips.map((tip) => h("p", null, tip.say, h("br"), h("small", null, tip.why))),
      hint.heroes_win != null && h("p", { class: "muted" }, `The heroes then win ${percent(hint.heroes_win)} of play-outs.`),
      h("div", { class: "row" }, button(`Do that with ${first}`, () => give(hint.choice)), button("Close", () => fill(extra), { class: "quiet" })),
    ),
  );
  extra.scrollIntoView({ block: "nearest" });
}

function improvise() {
  const tryIt = (/** @type {object} */ ruling) => play({ type: "solo-improvise", ruling, to: wish.to });
  fill(extra, improviser(view, wish.unit, tryIt, () => fill(extra)));
  extra.querySelector("input")?.focus();
}

/** @param {Hero} hero */
function orders(hero) {
  const up = solo().heroes.filter((one) => one.is_up);
  const unit = view.units.find((one) => one.id === hero.id);
  const stores = Object.entries(unit?.stores ?? {}).map(([name, left]) => `${titled(name)} ${left}`);
  return [
    up.length > 1 && h("div", { class: "chips", role: "group", "aria-label": "Heroes" }, up.map((one) => button(one.name, () => take(one.id), { class: "chip", "aria-pressed": one === hero }))),
    h("div", { class: "row" }, h("h2", null, `${hero.name}'s turn`), h("small", null, [`${unit?.hp}/${unit?.max_hp} HP`, ...stores].join(" · "))),
    hero.focus.map((spell) =>
      h("div", { class: "row" }, h("span", null, "Focus: ", h("b", null, spell)), button("End Focus", () => play({ type: "solo-unfocus", unit: hero.id, spell }), { class: "chip", "data-key": `unfocus ${spell}`, "aria-label": `End Focus: ${spell}` })),
    ),
    hero.not_again && !solo().stopped.includes(hero.not_again) && h("p", { class: "muted" }, `${hero.not_again}.`),
    hero.is_open && h("p", { class: "muted" }, "The Action is spent. Use what is left of the Move, or end the turn."),
    h(
      "div",
      { class: "row" },
      hero.again && button(`Repeat ${hero.again}`, () => play({ type: "solo-repeat", unit: hero.id }), { class: "primary", "data-key": "repeat" }),
      hero.again && button("Play on until something changes", () => play({ type: "solo-go", repeating: true })),
      button("End turn", () => play({ type: "solo-end", unit: hero.id }), { class: hero.is_open ? "primary" : null }),
      !hero.is_open && [button("Hint", askHint), button("Something else…", improvise)],
    ),
    options ? [moving(options), acting(options, hero), afterthoughts(options)] : h("p", { class: "muted" }, "Working out the odds…"),
  ];
}

/** @param {Question} question */
function asking(question) {
  /** @param {string} label @param {boolean} yes @param {string} standing @param {string | null} style */
  const reply = (label, yes, standing, style) => button(label, () => play({ type: "solo-answer", yes, standing }), { class: style });
  return [
    question.so_far.map((line) => h("p", { class: "muted" }, line)),
    h("h2", null, question.text),
    h("div", { class: "row" }, reply("Yes", true, "ask", "big"), reply("No", false, "ask", "big"), h("small", null, `Advised: ${question.advised ? "yes" : "no"}`)),
    h("div", { class: "chips" }, h("small", null, "From now on:"), reply("Always", true, "always", "chip"), reply("Never", false, "never", "chip"), reply("As advised", question.advised, "advised", "chip")),
  ];
}

function draw() {
  const panel = solo();
  if (!panel) return fill(turn);
  const hero = panel.heroes.find((one) => one.is_up && one.id === wish.unit);
  /** @type {import("./dom.js").Child} */
  let body;
  if (view.result) body = h("h2", null, RESULTS[view.result]);
  else if (panel.question) body = asking(panel.question);
  else if (hero) body = orders(hero);
  else if (isBusy) body = h("h2", { role: "status" }, "The foes are thinking…");
  else body = [h("p", null, "The computer moves next."), button("Play on", () => play({ type: "solo-go" }), { class: "primary big" })];
  const since = h("ol", { class: "since", "aria-label": "Since your last order", tabindex: 0 }, panel.since.map((line) => h("li", null, line)));
  const isReady = !isBusy && (!hero || options !== null);
  fill(
    turn,
    (panel.since.length > 1 || view.log.length > 1) && since,
    panel.stopped && h("p", { class: "reminder", role: "status" }, `Stopped: ${panel.stopped}.`),
    h("section", { class: "card stack", "aria-label": "Your turn", "aria-busy": !isReady, tabindex: -1 }, body),
  );
  since.scrollTop = since.scrollHeight;
  drawMap();
}

/** @param {string} label @param {[string, string][]} choices @param {string} chosen @param {(value: string) => object} change */
function setting(label, choices, chosen, change) {
  const select = h(
    "select",
    { "data-key": label, "aria-label": label, onchange: () => send({ type: "solo-settings", ...change(select.value) }) },
    choices.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
  );
  return h("label", { class: "pick" }, h("span", null, label), select);
}

/** @param {string} label @param {boolean} checked @param {() => unknown} onchange */
function tick(label, checked, onchange) {
  return h("label", null, h("input", { type: "checkbox", "data-key": label, checked, onchange }), " ", label);
}

function drawSettings() {
  const { foes, heroes, standing } = solo();
  /** @param {Hero} hero */
  const swap = (hero) => send({ type: "solo-settings", computer: heroes.filter((one) => one.computer !== (one === hero)).map((one) => one.id) });
  fill(
    settings,
    setting("Foes play as", LEVELS.map((level) => [level, titled(level)]), foes, (level) => ({ foes: level })),
    heroes.map((hero) => tick(`The computer plays ${hero.name}`, hero.computer, () => swap(hero))),
    Object.entries(standing).map(([option, answer]) => setting(option, Object.entries(STANDING), answer, (value) => ({ standing: { [option]: value } }))),
    tick("Dragging overrides the rules", overrides, () => (overrides = !overrides)),
  );
}

/** @param {HTMLElement} element */
export function mount(element) {
  stylesheet("solo.css");
  [wish, isBusy, overrides] = [{ unit: "" }, false, false];
  favourites.clear();
  const rest = h("details", { class: "card", open: true }, h("summary", null, "Who plays, and standing answers"), settings);
  fill(element, h("div", { class: "solo stack" }, extra, turn, rest));
  element.closest(".side")?.querySelector(".log")?.closest("details")?.removeAttribute("open");
  map.handlers = {
    onPlace: pick,
    onUnit(id) {
      const unit = view.units.find((one) => one.id === id);
      if (picking === "aim" && unit) return pick(unit.at);
      return solo()?.up.includes(id) && id !== wish.unit ? take(id) : choose(id);
    },
    async onDrop(unit, to) {
      if (overrides) return send({ type: "move", unit, to });
      if (!solo()?.up.includes(unit)) return toast("It cannot move now. To move it anyway, tick “Dragging overrides the rules”.");
      if (unit !== wish.unit) await take(unit);
      return pick(to);
    },
  };
}

export function render() {
  const panel = solo();
  settings.parentElement?.toggleAttribute("hidden", !panel);
  asked++;
  options = null;
  fill(extra);
  if (!panel) return draw();
  drawSettings();
  if (view.result) fill(extra, reviewCard(url("review")));
  if (!panel.up.length) return draw();
  const open = panel.heroes.find((hero) => hero.is_open);
  return take(open?.id ?? (panel.up.includes(wish.unit) ? wish.unit : panel.up[0]));
}
