// The page's frame: routes, the current fight, and the one way to change it.
import { ApiError, get, post } from "./api.js";
import { fill, focusOn, h, titled } from "./dom.js";
import { createInspector } from "./inspector.js";
import { createMap } from "./map.js";
import { entriesAreValid, noteRefusal, watchPresses, watchRefusals } from "./presses.js";
import { createReach } from "./reach.js";

/** @typedef {import("./types").View} View */
/** @typedef {import("./types").Panel} Panel */

const STALE = 409;
const UNSAVED = 507;
const RETRY_MS = 1000;
const TOAST_MS = 7000;

/** The fight that is open. @type {View} */
export let view;
/** @type {ReturnType<typeof createMap>} */
export let map;

const page = h("div", { class: "page" });
const toasts = h("div", { class: "toasts", role: "alert" });
const offline = h(
  "div",
  { class: "offline", role: "status", hidden: true },
  "Connection lost. The fight is saved; trying again…",
);
/** @type {Set<(view: View) => unknown>} */
const listeners = new Set();
/** Aborted on leaving a route. */
let visit = new AbortController();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {(id: string | null) => void} */
let chooser = () => {};

/** @param {unknown} message text, or an error */
export function toast(message) {
  const text = message instanceof Error ? message.message : String(message);
  const note = h("div", { class: "toast" }, h("span", null, text));
  note.append(h("button", { class: "quiet", "aria-label": "Dismiss", onclick: () => note.remove() }, "✕"));
  for (const old of [...toasts.children]) if (old.textContent === note.textContent) old.remove();
  toasts.append(note);
  setTimeout(() => note.remove(), TOAST_MS + 40 * text.length);
}

/** @param {string} hash */
export function go(hash) {
  location.hash = hash;
}

/** Call `listener` with each new view, until the fight is left. @param {(view: View) => unknown} listener */
export function onView(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Show a view, unless it is of another fight or no newer than the one shown. @param {View} next */
export function accept(next) {
  if (next.id !== view.id || next.version <= view.version) return;
  view = next;
  for (const listener of listeners) listener(view);
}

/** Open a creature in the inspector. @param {string | null} id */
export function choose(id) {
  chooser(id);
}

/** Changes go one at a time, so that quick clicks do not make each other stale. One that is refused stops those behind it.
 * @param {string} path @param {object} [body] @returns {Promise<View | null>} */
function change(path, body) {
  const fight = `/api/fights/${view.id}`;
  const { signal } = visit;
  const wasRefused = watchRefusals();
  const done = queue.then(async () => {
    if (signal.aborted || wasRefused()) return null;
    try {
      accept(await post(`${fight}/${path}`, { version: view.version, ...body }));
      return view;
    } catch (error) {
      noteRefusal();
      if (error instanceof ApiError && error.status === STALE) {
        await get(fight).then(accept, toast);
        toast("The fight was changed in another tab, so that was not done. This is how it stands now.");
      } else toast(error);
      return null;
    }
  });
  queue = done;
  return done;
}

/** Gives the new view or, having told the user why not, null. @param {object} command */
export async function send(command) {
  return entriesAreValid() ? change("commands", { command }) : null;
}

/** Waits for the changes sent so far. False if one of them, or an entry in a field, was refused: then go no further. */
export async function settled() {
  const [wasRefused, areValid] = [watchRefusals(), entriesAreValid()];
  await queue;
  return areValid && !wasRefused();
}

/** Keep in step with other tabs. @param {AbortSignal} signal */
async function follow(signal) {
  while (!signal.aborted) {
    let next;
    try {
      next = await get(`/api/fights/${view.id}${offline.hidden ? `/changes?after=${view.version}` : ""}`, signal);
      offline.hidden = true;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof ApiError && error.status === 404) return toast(`${view.name} has been deleted.`), go("#/");
      offline.hidden = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    if (next) accept(next);
  }
}

function standing() {
  if (view.ending) return view.ending;
  if (view.panels.voyage) return "At sea";
  if (!view.turn) return "Not begun";
  const { side, group } = view.turn;
  return group && group.toLowerCase() !== side ? `${group} to act` : `${titled(side)} to act`;
}

/** @param {HTMLElement} element */
function drawHeader(element) {
  document.title = `${view.name} · Foemind`;
  /** @param {string} path @param {boolean} can @param {string} title */
  const step = (path, can, title) =>
    h("button", { disabled: !can, title, "data-key": path, "data-repeats": true, onclick: () => change(path) }, titled(path));
  fill(
    element,
    h(
      "a",
      { class: "brand", href: "#/", "aria-label": "Home" },
      h("img", { src: "icon.svg", alt: "" }),
      h("span", null, "Foemind"),
    ),
    h("h1", null, view.name),
    view.round > 0 && !view.panels.voyage && h("span", { class: "badge" }, `Round ${view.round}`),
    h("span", { class: `badge turn ${view.ending ? "" : (view.turn?.side ?? "")}` }, standing()),
    h("span", { class: "spacer" }),
    h(
      "div",
      { class: "segmented" },
      step("undo", view.can_undo, "Ctrl+Z"),
      step("redo", view.can_redo, "Ctrl+Shift+Z"),
    ),
    h("a", { class: "button", href: `/api/fights/${view.id}/encounter`, download: true }, "Download"),
  );
}

/** Only new lines are added, since a screen reader speaks all that is. @param {HTMLElement} lines */
function drawLog(lines) {
  const old = [...lines.children];
  const differs = old.findIndex((line, at) => line.textContent !== view.log[at]);
  const kept = differs < 0 ? old.length : differs;
  for (const line of old.slice(kept)) line.remove();
  lines.append(...view.log.slice(kept).map((line) => h("li", null, line)));
  lines.scrollTop = lines.scrollHeight;
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const field = event.target;
  const isTyping = field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && field.value !== "");
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  const isRedo = key === "y" || event.shiftKey;
  if (isRedo ? view.can_redo : view.can_undo) change(isRedo ? "redo" : "undo");
}

/** The map and the inspector. @param {AbortSignal} signal */
function createStage(signal) {
  const [picture, dock] = [h("div"), h("section", { class: "dock", "aria-label": "Creatures" })];
  /** @type {string | null} */
  let chosen = null;
  const inspector = createInspector(dock, { send, choose, showAction: (unit, action) => reach.hold(unit, action) });
  chooser = (id) => {
    chosen = id;
    map.select(id);
    reach.hold(id, null);
    inspector.render(view, id);
    if (id) inspector.focus();
  };
  /** @type {import("./types").Handlers} */
  const edits = {
    onDoor: (between) => send({ type: "door", between }),
    onPortals: (between, as) => send({ type: "portals", between, as }),
    onBand: (spots, band) => send({ type: "band", spots, band }),
    onHover: (unit, place) => reach.hover(unit, place),
  };
  map = createMap(
    picture,
    {
      onUnit: choose,
      onPlace: (place) => (reach.isAiming() ? reach.hover(null, place) : choose(null)),
      onDrop: (unit, to) => send({ type: "move", unit, to }),
    },
    edits,
  );
  const options = view.terrains.map((value) => h("option", { value }, `Paint ${value.replace("-", " ")}`));
  const brush = h("select", { "aria-label": "Paint terrain" }, h("option", { value: "" }, "No brush"), options);
  brush.onchange = () => (edits.onStroke = brush.value ? (places) => send({ type: "paint", places, terrain: brush.value }) : undefined);
  map.tools.append(brush);
  const reach = createReach(map, () => view);
  get(`/api/library/${view.ruleset}/names`).then(inspector.offer, () => {});
  onView(() => {
    map.show(view.board, view.units, view.turn && !view.ending ? view.turn.ready : []);
    reach.refresh();
    inspector.render(view, chosen);
  });
  /** @param {KeyboardEvent} event */
  function escape(event) {
    const id = chosen;
    if (event.key !== "Escape" || !id) return;
    choose(null);
    focusOn(picture, id);
  }
  document.addEventListener("keydown", escape, { signal });
  return h("div", { class: "stage" }, picture, dock);
}

/** @param {string} id @param {AbortSignal} signal */
async function openFight(id, signal) {
  // A fight that cannot be written to can still be looked at.
  await post(`/api/fights/${id}/party`, {}, signal).catch((error) => error.status === UNSAVED && toast(error));
  /** @type {View} */
  const first = await get(`/api/fights/${id}`, signal);
  /** @type {Panel[]} */
  const panels = await Promise.all([
    ...(first.panels.voyage ? [import("./ship.js")] : []),
    first.mode === "solo" ? import("./solo.js") : import("./gm.js"),
  ]);
  if (signal.aborted) return;
  view = first;
  const header = h("header", { class: "top" });
  const lines = h("ol", { class: "log", role: "log", "aria-label": "Log", tabindex: 0 });
  const slots = panels.map(() => h("div", { class: "panel" }));
  const side = h(
    "aside",
    { class: "side" },
    h("div", { class: "panels" }, slots),
    h("details", { open: true }, h("summary", null, "Log"), lines),
  );
  fill(page, header, h("main", { class: "fight" }, createStage(signal), side));
  onView(() => {
    drawHeader(header);
    drawLog(lines);
  });
  panels.forEach((panel, at) => {
    panel.mount(slots[at]);
    onView(panel.render);
  });
  document.addEventListener("keydown", shortcut, { signal });
  follow(signal);
  for (const listener of listeners) listener(view);
}

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  listeners.clear();
  offline.hidden = true;
  const id = /^#\/fight\/([\w-]+)$/.exec(location.hash)?.[1];
  try {
    if (id) return await openFight(id, signal);
    const setup = await import("./setup.js");
    if (signal.aborted) return;
    const home = h("div", { class: "home" });
    document.title = "Foemind";
    fill(page, home);
    await setup.mount(home);
  } catch (error) {
    if (signal.aborted) return;
    const cause = error instanceof Error ? error.message : String(error);
    fill(
      page,
      h(
        "main",
        { class: "card lost" },
        h("h1", null, "This cannot be opened"),
        h("p", null, cause),
        h("a", { class: "button", href: "./" }, "Home"),
      ),
    );
  }
}

document.body.append(offline, page, toasts);
watchPresses();
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => toast(event.reason));
route();
