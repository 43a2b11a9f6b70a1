// Searching the library, and the editor that clones a creature into the user's own.
import { get, post, remove } from "./api.js";
import { toast } from "./app.js";
import { fill, h, titled } from "./dom.js";
import { agreesToDelete, button, cause, field, menu, recall, remember, debounced, textBox } from "./lobby.js";

/** @typedef {import("./lobby.js").Card} Card */
/** @typedef {{name: string, fields: Record<string, string>, rest: string, labels: Record<string, string>, original: string}} Sheet */

const MOST_SHOWN = 80;

/** Lower case, with no accents. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} ruleset @param {{add(name: string): void, join(name: string): unknown, saved(): void, bringIn(): void}} builder */
export async function createLibrary(ruleset, { add, join, saved, bringIn }) {
  const path = `/api/library/${ruleset}`;
  const threat = ruleset === "andrus" ? "Attribute dice" : "Threat Level";
  /** @type {{creatures: Card[], problems: string[]}} */
  let library = await get(path);
  const wanted = { words: "", kind: "", least: "", most: "" };
  const list = h("ul", { class: "su-creatures" });

  function draw() {
    const known = [...new Set(library.creatures.flatMap((card) => card.kinds))].sort();
    if (!known.includes(wanted.kind)) wanted.kind = "";
    fill(kinds, ["", ...known].map((value) => h("option", { value, selected: value === wanted.kind }, titled(value || "any"))));
    const words = plain(wanted.words).split(/[\s,]+/);
    const found = library.creatures.filter(
      (card) =>
        words.every((word) => plain([card.name, ...card.kinds].join(" ")).includes(word)) &&
        (!wanted.kind || card.kinds.includes(wanted.kind)) &&
        card.threat >= +wanted.least &&
        (!wanted.most || card.threat <= +wanted.most),
    );
    const rest = found.length > MOST_SHOWN ? `And ${found.length - MOST_SHOWN} more: search to find them.` : found.length ? "" : "No creature matches.";
    list.replaceChildren(
      ...found.slice(0, MOST_SHOWN).map(row),
      ...(rest ? [h("li", { class: "su-hint" }, rest)] : []),
      ...library.problems.map((problem) => h("li", { class: "su-fault" }, problem)),
    );
  }

  /** @param {Card} card */
  function row(card) {
    const facts = [ruleset === "andrus" ? `${card.threat}D` : `TL ${card.threat}`, `${card.hp} HP`, ...card.kinds];
    const text = [h("b", {}, card.name), h("div", { class: "su-hint" }, [...facts, ...(card.is_own ? ["yours"] : [])].join(" · "))];
    const isHero = card.is_own && card.kinds.includes("hero");
    const verb = card.is_own ? "Edit" : "Clone";
    return h(
      "li",
      {},
      h("div", { title: card.understood.join("\n") }, ...text),
      button(verb, () => open(card).catch((error) => toast(cause(error))), { class: "quiet", "aria-label": `${verb} ${card.name}` }),
      isHero && button("Join", () => join(card.name), { "aria-label": `${card.name} joins the party` }),
      (!isHero || ruleset === "andrus") && button("Add", () => add(card.name), { "aria-label": `Add ${card.name}`, "data-repeats": true }),
    );
  }

  /** @param {Card} card */
  async function open(card) {
    const sheet = await get(`${path}/sheet?name=${encodeURIComponent(card.name)}`);
    edit({ ...sheet, name: card.is_own ? card.name : `${card.name} (mine)`, original: card.is_own ? card.name : "" });
  }

  async function reload() {
    library = await get(path);
    draw();
    saved();
  }

  /** @param {Sheet} sheet */
  function edit(sheet) {
    const dialog = editor(ruleset, sheet, reload);
    element.append(dialog);
    dialog.showModal();
  }

  const want = (/** @type {keyof typeof wanted} */ key) => (/** @type {string} */ value) => {
    wanted[key] = value;
    draw();
  };
  const kinds = menu([], "", want("kind"));
  const number = { type: "number", min: "0", step: "any" };
  const element = h(
    "section",
    { class: "su-card su-library", "aria-label": "Library" },
    h("div", { class: "su-row" }, h("h2", {}, "Library"), h("span", { class: "spacer" }), button("Import…", bringIn)),
    h(
      "div",
      { class: "su-fields" },
      field("Search", textBox("", want("words"), { type: "search" })),
      field("Kind", kinds),
      field(`Least ${threat}`, textBox("", want("least"), number)),
      field(`Most ${threat}`, textBox("", want("most"), number)),
    ),
    list,
  );
  draw();
  return {
    element,
    reload,
    card: (/** @type {string} */ name) => library.creatures.find((card) => card.name === name),
    /** Opens the sheet that was being edited when the page was left. */
    resume: () => recall(`sheet.${ruleset}`) && edit(recall(`sheet.${ruleset}`)),
  };
}

/** @param {string} ruleset @param {Sheet} sheet @param {() => Promise<void>} saved */
function editor(ruleset, sheet, saved) {
  const path = `/api/library/${ruleset}`;
  const reading = h("ul", { class: "su-understood", "aria-label": "As understood", "aria-live": "polite" });
  const keys = () => ({ name: sheet.name, fields: sheet.fields, rest: sheet.rest, replaces: sheet.name === sheet.original });
  const show = (/** @type {string[]} */ understood, /** @type {string[]} */ problems) =>
    reading.replaceChildren(...problems.map((line) => h("li", { class: "su-fault" }, line)), ...understood.map((line) => h("li", {}, line)));
  const check = debounced(async (isLatest) => {
    const answer = await post(`${path}/check`, keys()).catch((error) => ({ understood: [], problems: [cause(error)] }));
    if (isLatest()) show(answer.understood, answer.problems);
  });
  /** @param {Record<string, any>} holder @param {string} key */
  const set = (holder, key) => (/** @type {string} */ value) => {
    holder[key] = value;
    remember(`sheet.${ruleset}`, sheet);
    check();
  };
  /** @param {() => Promise<unknown>} request */
  async function finish(request) {
    try {
      await request();
      await saved();
      dialog.close();
    } catch (error) {
      show([], cause(error).split("\n"));
    }
  }
  async function discard() {
    if (!(await agreesToDelete(sheet.original, "It will be gone from your library for good. Saved fights keep their copies."))) return;
    await finish(() => remove(`${path}?name=${encodeURIComponent(sheet.original)}`));
  }
  const rest = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: "13", autocapitalize: "off" }));
  rest.spellcheck = false;
  rest.value = sheet.rest;
  rest.addEventListener("input", () => set(sheet, "rest")(rest.value));
  const boxes = Object.entries(sheet.labels).map(([key, label]) =>
    field(label, textBox(sheet.fields[key] ?? "", set(sheet.fields, key), { inputmode: "numeric", placeholder: "default" })),
  );
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog",
      { class: "su-dialog su-editor", "aria-label": "Edit a creature" },
      h(
        "div",
        { class: "su-stack" },
        field("Name", textBox(sheet.name, set(sheet, "name"))),
        h("div", { class: "su-numbers" }, ...boxes),
        field("The rest, as YAML", rest),
      ),
      h("div", { class: "su-stack" }, h("h2", {}, "As understood"), reading),
      h(
        "div",
        { class: "su-row su-wide" },
        button("Save to my library", () => finish(() => post(path, keys())), { class: "primary" }),
        button("Cancel", () => dialog.close()),
        h("span", { class: "spacer" }),
        sheet.original && button("Delete from my library", discard, { class: "danger" }),
      ),
    )
  );
  dialog.addEventListener("close", () => {
    remember(`sheet.${ruleset}`, null);
    dialog.remove();
  });
  check();
  return dialog;
}
