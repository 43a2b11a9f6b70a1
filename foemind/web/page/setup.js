// The home screen: a fight from one line, the party, saved fights and built-in encounters.
import { get, post, remove } from "./api.js";
import { go, toast } from "./app.js";
import { mountBuilder } from "./builder.js";
import { fill, h, stylesheet } from "./dom.js";
import { createImporter } from "./importing.js";
import { GAMES, button, cause, choose, chosen, modeControls, recall, remember } from "./lobby.js";
import { agreesToDelete, debounced, startFight, switcher, textBox } from "./lobby.js";
import { createParty } from "./party.js";

/** @typedef {ReturnType<typeof createImporter>} Importer */

/** @type {Record<string, string>} */
const EXAMPLES = { vagabond: "4 bandits, 1 ogre, near", andrus: "3 corsairs, 1 topman far" };
const FIGHTS_SHOWN = 6;

/** @param {HTMLElement} element */
export async function mount(element) {
  stylesheet("setup.css");
  const page = h("div", { class: "su-page" });
  element.replaceChildren(page);
  if (location.hash === "#/build") return mountBuilder(page);
  const body = h("div", { class: "su-home" });
  const load = async () => {
    const ruleset = chosen.ruleset;
    const parts = await home(ruleset, importer).catch((error) => [h("p", { class: "su-fault", role: "alert" }, cause(error))]);
    if (ruleset !== chosen.ruleset) return;
    body.replaceChildren(...parts);
    if (document.activeElement === document.body) body.querySelector("input")?.focus();
  };
  const useMap = (/** @type {string} */ name) => (remember("wanted-map", name), go("#/build"));
  /** @type {Importer} */
  const importer = createImporter(page, { changed: load, joined: load, useMap });
  const games = switcher("Game", GAMES, chosen.ruleset, (ruleset) => {
    choose({ ruleset });
    body.replaceChildren();
    load();
  });
  page.append(h("header", { class: "su-head" }, h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Foemind"), games, modeControls()), body);
  await load();
}

/** @param {string} ruleset @param {Importer} importer */
async function home(ruleset, importer) {
  let partyFault = "";
  const [lobby, heroes, fights] = await Promise.all([
    get(`/api/lobby/${ruleset}`),
    get(`/api/party/${ruleset}`).catch((error) => {
      partyFault = cause(error);
      return { heroes: [], escapees: [] };
    }),
    get("/api/fights"),
  ]);
  const party = createParty(ruleset, lobby, heroes, () => quick.preview());
  if (partyFault) party.element.append(h("p", { class: "su-fault" }, partyFault));
  const quick = quickLine(ruleset, party);
  return [quick.element, party.element, h("div", { class: "su-stack" }, savedFights(fights), prepared(importer)), builtIn(lobby)];
}

/** @param {string} ruleset @param {ReturnType<typeof createParty>} party */
function quickLine(ruleset, party) {
  const reading = h("div", { class: "su-reading", role: "status" });
  const fault = (/** @type {unknown} */ error) => reading.replaceChildren(h("p", { class: "su-fault" }, cause(error)));
  const offer = button("Take a ready-made party and fight", () => party.readyMade().then(start), { class: "primary", "data-repeats": true });
  const needsParty = h("p", { class: "su-row su-note" }, h("span", {}, "You have no party yet."), offer);
  needsParty.hidden = true;
  const read = () => party.saved().then(() => post("/api/quick", { ruleset, line: line.value }));

  const preview = debounced(async (isLatest) => {
    if (!line.value.trim()) {
      const hint = "Type who attacks and how far off they are: close, near, far or distant. Then press Enter.";
      return reading.replaceChildren(h("p", { class: "su-hint" }, hint));
    }
    try {
      const { foes, budget, encounter } = await read();
      if (!isLatest()) return;
      if (encounter) needsParty.hidden = true;
      const chips = foes.map((/** @type {{count: number, creature: string, band: string}} */ foe) =>
        h("span", { class: "su-chip" }, h("b", {}, `${foe.count} × ${foe.creature}`), ` ${foe.band}`),
      );
      reading.replaceChildren(...chips, h("span", { class: "su-hint" }, budget));
    } catch (error) {
      if (isLatest()) fault(error);
    }
  }, 250);

  async function start() {
    try {
      const { encounter } = await read();
      needsParty.hidden = Boolean(encounter);
      if (!encounter) return offer.focus();
      await startFight({ encounter });
      remember(`line.${ruleset}`, "");
    } catch (error) {
      fault(error);
    }
  }

  const typed = (/** @type {string} */ text) => {
    remember(`line.${ruleset}`, text);
    preview();
  };
  const props = { "aria-label": "Who attacks?", placeholder: EXAMPLES[ruleset], maxlength: "500", enterkeyhint: "go" };
  const line = textBox(recall(`line.${ruleset}`) ?? "", typed, props);
  const form = h("form", { class: "su-line" }, line, h("button", { type: "submit", class: "primary" }, "Fight"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  preview();
  const element = h("section", { class: "su-card su-wide su-quick" }, h("h2", {}, "A fight, right now"), form, reading, needsParty);
  return { element, preview };
}

/** @param {{id: string, name: string, ruleset: string, mode: string, round: number, ending: string | null, changed: string, problem: string}[]} fights */
function savedFights(fights) {
  const element = h("section", { class: "su-card", "aria-label": "Saved fights" });
  let shown = FIGHTS_SHOWN;

  /** @param {(typeof fights)[number]} fight */
  function row(fight) {
    const when = new Date(fight.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const standing = fight.ending ? "over" : `round ${Math.max(fight.round, 1)}`;
    const facts = fight.problem || [GAMES[fight.ruleset], fight.mode === "solo" ? "solo" : "GM", standing, when].join(" · ");
    async function discard() {
      if (!(await agreesToDelete(fight.name, `${facts}. The fight and its log will be gone for good.`))) return;
      await remove(`/api/fights/${fight.id}`).catch((error) => toast(cause(error)));
      fights = await get("/api/fights");
      draw();
    }
    const link = h("a", { href: `#/fight/${fight.id}` }, h("b", {}, fight.name), h("span", { class: "su-hint" }, facts));
    return h("li", {}, link, button("✕", discard, { class: "quiet", title: "Delete", "aria-label": `Delete ${fight.name}` }));
  }

  function draw() {
    fill(
      element,
      h("h2", {}, "Resume"),
      h("ul", { class: "su-fights" }, fights.slice(0, shown).map(row)),
      !fights.length && h("p", { class: "su-hint" }, "Every fight is saved as you play, and waits here."),
      fights.length > shown && button(`Show all ${fights.length}`, () => ((shown = Infinity), draw())),
    );
  }

  draw();
  return element;
}

/** @param {Importer} importer */
function prepared(importer) {
  const picker = h("input", { type: "file", hidden: true, "aria-label": "Encounter file" });
  picker.onchange = () => (importer.take([...(picker.files ?? [])]), (picker.value = ""));
  const buttons = [button("Build an encounter", () => go("#/build")), button("Open a file", () => picker.click()), button("Import…", importer.open)];
  const hint = "Drop or paste your monsters, heroes, maps and encounters anywhere on this page.";
  return h("section", { class: "su-card" }, h("h2", {}, "Prepare"), h("div", { class: "su-row" }, ...buttons, picker), h("p", { class: "su-hint" }, hint));
}

/** @param {import("./lobby.js").Lobby} lobby */
function builtIn(lobby) {
  const fault = h("p", { class: "su-fault", role: "alert" });
  const tiles = lobby.encounters.map(({ id, name, about }) => {
    const start = () => startFight({ fight: id }).catch((error) => (fault.textContent = cause(error)));
    return h("button", { type: "button", class: "su-tile", onclick: start }, h("b", {}, name), h("span", {}, about));
  });
  return h("section", { class: "su-wide su-stack" }, h("h2", {}, "Built-in encounters"), fault, h("div", { class: "su-tiles" }, ...tiles));
}
