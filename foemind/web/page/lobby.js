// What the home screen and the builder share: the chosen game and way of playing, and starting a fight.
import { post } from "./api.js";
import { go } from "./app.js";
import { h, titled } from "./dom.js";

/** @typedef {{name: string, calling: string, level: number, hp?: number | null, stores?: Record<string, number>}} Hero */
/** @typedef {{heroes: Hero[], escapees: {creature: string, hp: number}[], undo?: {what: string} | null}} Party */
/** @typedef {{id: string, name: string, about: string}} Stock */
/** @typedef {{callings: string[], classes: string[], ready_made: Hero[], encounters: Stock[]}} Lobby */
/** @typedef {{name: string, kinds: string[], threat: number, hp: number, width: number, is_own: boolean, understood: string[]}} Card */

/** @type {Record<string, string>} */
export const GAMES = { vagabond: "Vagabond", andrus: "Andrus" };
const FOES = ["book", "veteran", "mastermind"];

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`foemind.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  localStorage.setItem(`foemind.${key}`, JSON.stringify(value));
}

/** @type {{ruleset: string, mode: string, foes: string}} */
export const chosen = { ruleset: "vagabond", mode: "gm", foes: "veteran", ...recall("chosen") };

/** @param {Partial<typeof chosen>} change */
export function choose(change) {
  remember("chosen", Object.assign(chosen, change));
}

/** @param {unknown} error */
export function cause(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text @param {() => unknown} onclick @param {Record<string, unknown>} [props] */
export function button(text, onclick, props = {}) {
  return /** @type {HTMLButtonElement} */ (h("button", { type: "button", onclick, ...props }, text));
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "su-field" }, h("span", {}, label), control);
}

/** @param {string} value @param {(value: string) => unknown} changed @param {Record<string, unknown>} [props] */
export function textBox(value, changed, props = {}, event = "input") {
  const box = /** @type {HTMLInputElement} */ (h("input", { type: "text", autocomplete: "off", ...props }));
  box.value = value;
  box.addEventListener(event, () => changed(box.value));
  return box;
}

/**
 * @param {(string | string[])[]} options Each a value, or a value and its label.
 * @param {string} value @param {(value: string) => unknown} changed @param {Record<string, unknown>} [props]
 */
export function menu(options, value, changed, props = {}) {
  const pairs = options.map((one) => (typeof one === "string" ? [one, titled(one)] : one));
  const select = /** @type {HTMLSelectElement} */ (
    h("select", props, ...pairs.map(([value, label]) => h("option", { value }, label)))
  );
  select.value = value;
  select.addEventListener("change", () => changed(select.value));
  return select;
}

/** @param {string} label @param {Record<string, string>} options @param {string} value @param {(value: string) => unknown} changed */
export function switcher(label, options, value, changed) {
  const radios = Object.entries(options).map(([key, text]) => {
    const radio = textBox(key, changed, { type: "radio", name: label }, "change");
    radio.checked = key === value;
    return h("label", {}, radio, h("span", {}, text));
  });
  return h("div", { class: "su-switch", role: "radiogroup", "aria-label": label }, ...radios);
}

/** GM or solo, and the foes' level when solo. */
export function modeControls() {
  const foes = field("Foes' level", menu(FOES, chosen.foes, (foes) => choose({ foes })));
  foes.hidden = chosen.mode !== "solo";
  const mode = switcher("Play as", { gm: "As GM", solo: "Solo" }, chosen.mode, (mode) => {
    choose({ mode });
    foes.hidden = mode !== "solo";
  });
  return h("div", { class: "su-row su-mode" }, mode, foes);
}

/** A function that runs `work` once calls to it have paused. `work` is told whether a later call has come. */
export function debounced(/** @type {(isLatest: () => boolean) => unknown} */ work, wait = 150) {
  let calls = 0;
  return () => {
    const mine = ++calls;
    setTimeout(() => mine === calls && work(() => mine === calls), wait);
  };
}

/** Shows a dialog until it is closed. @param {HTMLDialogElement} dialog @returns {Promise<string>} its return value */
export function modal(dialog) {
  document.querySelector(".su-page")?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue))));
}

/** @param {string} name @param {string} upshot */
export async function agreesToDelete(name, upshot) {
  const answers = [button("Keep it", () => dialog.close()), button("Delete", () => dialog.close("yes"), { class: "primary" })];
  const props = { class: "su-dialog", role: "alertdialog", "aria-label": `Delete ${name}?` };
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", props, h("h2", {}, `Delete ${name}?`), h("p", {}, upshot), h("div", { class: "su-row" }, answers));
  return (await modal(dialog)) === "yes";
}

let isStarting = false;

/** @param {{encounter: unknown} | {fight: string}} source */
export async function startFight(source) {
  if (isStarting) return;
  isStarting = true;
  try {
    const fight = await post("/api/fights", { ...source, mode: chosen.mode });
    if (chosen.mode === "solo") {
      const command = { type: "solo-settings", foes: chosen.foes };
      await post(`/api/fights/${fight.id}/commands`, { version: fight.version, command });
    }
    go(`#/fight/${fight.id}`);
  } finally {
    isStarting = false;
  }
}
